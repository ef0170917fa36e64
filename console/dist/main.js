/* preact
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
@preact/signals
The MIT License (MIT)

Copyright (c) 2022-present Preact Team

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE. */
var v=(e,t,o)=>()=>{if(o)throw o[0];try{return e&&(t=e(e=0)),t}catch(r){throw o=[r],r}};async function $p(e,t){let o=e.body.pipeThrough(new TextDecoderStream).getReader(),r="";for(let s=await o.read();!s.done;s=await o.read()){let i=(r+s.value).split(`
`);r=i.pop()??"";for(let a of i)a.startsWith("data:")&&t(JSON.parse(a.slice(5)))}}function Dp(e,{url:t,headers:o}){let r={ports:new Set,unwanted:new AbortController},s=a=>r.ports.forEach(l=>l.postMessage(
a)),i=()=>{zn.get(e)===r&&zn.delete(e),s(null)};return fetch(t,{headers:o,cache:"no-store",signal:r.unwanted.signal}).then(a=>$p(a,s)).then(i,i),zn.set(e,r),r}function No(e){let t="";e.onmessage=({data:o})=>{
o&&(t=JSON.stringify(o));let r=zn.get(t);o?(r&&e.postMessage({type:"state",channels:[],batches:[]}),(r??Dp(t,o)).ports.add(e)):r?.ports.delete(e)&&r.ports.size===0&&(zn.delete(t),r.unwanted.abort())}}
var zn,is=v(()=>{"use strict";zn=new Map});function Vt(e){e&&e.parentNode&&e.remove()}function aa(e,t,o){var r,s,i,a={},l=arguments.length;for(i in t)i=="key"?r=t[i]:i=="ref"&&typeof e!="function"?s=t[i]:a[i]=t[i];return l>2&&(a.children=l>3?ds.
call(arguments,2):o),Yn(e,a,r,s,null)}function Yn(e,t,o,r,s){var i={type:e,props:t,key:o,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Zn,__v:s||++na,__i:-1,__u:0};return!s&&K.vnode&&K.vnode(
i),i}function k(e){return e.children}function bn(e,t){this.props=e,this.context=t,this.__g=0}function Yt(e,t){if(t!=null){for(var o;t<e.__k.length;t++)if((o=e.__k[t])&&o.__e)return o.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&Yt(e.__,e.__i+1)}function cs(e){(8&e.__g||(e.__g|=8,Lt.push(e),Jo++))&&as==K.debounceRendering||((as=K.debounceRendering)||queueMicrotask)(la)}function la(){
try{for(var e,t,o,r,s,i,a,l=1;Lt.length;)if(K.__k&&K.__k(),Lt.length>l&&Lt.sort(oa),e=Lt.shift(),l=Lt.length,e&&8&e.__g&&(s=e.__P)&&(r=(t=e.__v).__e,i=[],a=[],(o=zt({constructor:Zn},t)).__v=t.__v+1,K.
vnode&&K.vnode(o),ms(s,o,t,e.__n,s.namespaceURI,32&t.__u?[r]:null,i,r||Yt(t),32&t.__u,a),o.__v=t.__v,o.__.__k[o.__i]=o,da(i,o,a),t.__=t.__e=null,o.__e!=r))for(;(o=o.__)&&o.__c&&!o.props.__P;)o.__e=null,
o.__k.some(function(c){return c&&(o.__e=c.__e)})}finally{(Jo=Lt.length)&&(as||queueMicrotask)(la)}}function ca(e,t,o,r,s,i,a,l,c,p,u){var m,f,d,g,_,S,E,C=r.__k||Uo;for(ia(t)||(t=[t]),c=Np(o,t,C,c,S=t.
length),m=0;m<S;m++)(d=o.__k[m])!=null&&(f=~d.__i&&C[d.__i]||Xo,d.__i=m,E=ms(e,d,f,s,i,a,l,c,p,u),g=d.__e,(f.ref!=d.ref||8&f.__u)&&(f.ref&&fs(f.ref,null,d,f),d.ref&&u.push(d.ref,d.__c||g,d)),_=_||g,!(4&
d.__u)||d.__v&&c&&c==f.__e&&typeof d.type=="function"?typeof d.type=="function"&&E!==void 0?c=E:g&&(c=g.nextSibling):c=ua(d,c,e,!f.__v),f.__&&(f.__=f.__e=null),d.__u&=-21);return o.__e=_,c}function Np(e,t,o,r,s){
var i,a,l,c,p,u,m,f,d,g=o.length,_=g,S=0,E=0,C=e.__k=Array(s);for(i=0;i<s;i++)(a=t[i])!=null&&typeof a!="boolean"&&typeof a!="function"?(typeof a!="object"||a.constructor===String?a=C[i]=Yn(null,a):ia(
a)?a=C[i]=Yn(k,{children:a}):a.constructor===Zn&&a.__b?a=C[i]=Yn(a.type,a.props,a.key,a.ref,a.__v):C[i]=a,c=i+S,a.__=e,a.__b=e.__b+1,l=null,~(p=a.__i=Ip(a,o,c,_))&&(_--,(l=o[p])&&(l.__u|=2)),l&&l.__v?
(a.__u|=16,p==c-1?S--:p==c+1?S++:p!=c&&(p>c?S--:S++,E=1)):(~p||(s>g?S--:s<g&&S++),typeof a.type!="function"&&(a.__u|=4))):C[i]=null;if(E){for(u=[],m=[],i=0;i<s;i++)if((a=C[i])&&16&a.__u){for(S=0,f=u.length;S<
f;)u[d=S+f>>1]<a.__i?S=d+1:f=d;u[S]=a.__i,m[i]=S+1}for(S=u.length;i--;)m[i]&&(m[i]==S?S--:C[i].__u|=4)}if(_)for(i=0;i<g;i++)!(l=o[i])||2&l.__u||(l.__e==r&&(r=Yt(l)),hs(l,l));return r}function ua(e,t,o,r){
var s,i,a,l,c;if(typeof e.type=="function"){if(e.props.__P)return t;if(s=e.__k)for(i=0;i<s.length;i++)(a=s[i])&&(a.__=e,t=ua(a,t,o,!1));return t}for(t&&!t.parentNode&&(t=Yt(e))&&!t.parentNode&&(t=null),
l=e.__e,c=t;c&&c.nodeType==8;)c=c.nextSibling;for(l!=c&&(!r&&o.moveBefore&&l.parentNode?o.moveBefore(l,t):o.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function Ip(e,t,o,r){var s,i=e.key,a=e.type,l=t[o],c=l&&!(2&l.__u);if(l===null&&i==null||c&&i==l.key&&a==l.type)return o;if(r>(c?1:0)){for(s=o-1;s>=0;s--)if((l=t[s])&&!(2&l.__u)&&i==l.key&&a==
l.type)return s;for(s=o+1;s<t.length;s++)if((l=t[s])&&!(2&l.__u)&&i==l.key&&a==l.type)return s}return-1}function ta(e,t,o){o==null&&(o=""),t[0]=="-"?e.setProperty(t,o):e[t]=o}function Io(e,t,o,r,s){var i,
a;if(t=="style")if(typeof o=="string")e.style.cssText=o;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)o&&t in o||ta(e.style,t);if(o)for(t in o)r&&o[t]===r[t]||ta(e.style,t,o[t])}else if(t[0]==
"o"&&t[1]=="n")typeof o!="function"&&(o=null),(e.__e||(e.__e={}))[t]=o,o&&typeof r=="function"||(a=ls[t]||(ls[t]=Fp(t)),(e.__a||(e.__a={}))[t]=ps,i=t!=(t=t.replace(ra,"$1")),(t=t.slice(2))[0]<"a"&&(t=
t.toLowerCase()),o?e.addEventListener(t,a,i):e.removeEventListener(t,a,i));else{if(s=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&
t!="href"&&t!="list"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=o??"")}catch{}if(typeof o=="function")return;o==null||o===
!1&&t[4]!="-"?e.removeAttribute(t):e.setAttribute(t,t=="popover"&&o==1?"":o)}}function Fp(e){return function(t){var o=this.__e;if(o){if(o=o[e],t[Fo]==null)t[Fo]=ps++;else if(t[Fo]<this.__a[e])return;return o(
K.event?K.event(t):t)}}}function ms(e,t,o,r,s,i,a,l,c,p){var u,m,f,d,g,_,S,E,C,A,R,ne,ke,Ue,Te,tt,Ae,He,x=t.type;if(t.constructor!==Zn)return null;128&o.__u&&(c=32&o.__u,u=o.__c.__z)&&(t.__u|=c,m=i=[],
u.nodeType==8?l=Bo(u,i):i.push(u),l=i[0]||l),(u=K.__b)&&u(t);e:if(typeof x=="function"){f=a.length;try{if(E=t.props,C=(u=x.prototype)&&u.render,A=(u=x.contextType)&&r[u.__c],R=u?A?A.props.value:u.__:r,
(d=o.__c)?(t.__c=d,2&d.__g&&(d.__g|=1)):(C?t.__c=d=new x(E,R):(t.__c=d=new bn(E,R),d.constructor=x,d.render=Jp),A&&A.sub(d),d.state||(d.state={}),d.__n=r,d.__g|=8,d.__h=[],d.__k=[]),C&&(d.__s||(d.__s=
d.state),x.getDerivedStateFromProps&&(d.__s==d.state&&(d.__s=zt({},d.__s)),zt(d.__s,x.getDerivedStateFromProps(E,d.__s)))),g=d.props,_=d.state,d.__v=t,o.__c){if(E!==g&&C&&!x.getDerivedStateFromProps&&
d.componentWillReceiveProps&&d.componentWillReceiveProps(E,R),t.__v==o.__v&&!(8&d.__g)||!(4&d.__g)&&d.shouldComponentUpdate&&d.shouldComponentUpdate(E,d.__s,R)===!1){t.__v!=o.__v&&(d.props=E,d.state=d.
__s,d.__g&=-9),t.__e=o.__e,t.__k=o.__k,t.__k.some(function(j){j&&(j.__=t)}),Uo.push.apply(d.__h,d.__k),d.__k=[],d.__h.length&&a.push(d),l=Yt(o);break e}d.componentWillUpdate&&d.componentWillUpdate(E,d.
__s,R),C&&d.componentDidUpdate&&d.__h.push(function(){d.componentDidUpdate(g,_,S)})}else C&&!x.getDerivedStateFromProps&&d.componentWillMount&&d.componentWillMount(),C&&d.componentDidMount&&d.__h.push(
d.componentDidMount);d.context=R,d.props=E,d.__P=e,d.__g&=-5,ne=K.__r,ke=C?1:25;do d.__g&=-9,ne&&ne(t),u=d.render(d.props,d.state=d.__s,d.context);while(8&d.__g&&--ke);C&&(Uo.push.apply(d.__h,d.__k),d.
__k=[]),d.state=d.__s,d.getChildContext&&(r=zt({},r,d.getChildContext())),C&&o.__c&&d.getSnapshotBeforeUpdate&&(S=d.getSnapshotBeforeUpdate(g,_)),Ue=u&&u.type===k&&u.key==null?u.props.children:u,E.__P&&
(u=l,s=(e=E.__P).namespaceURI,c=i=null,o.props&&o.props.__P!=e&&(o.__k.some(function(j){j&&hs(j,j)}),o.__k=null),l=o.__k&&Yt(o,0)),l=ca(e,Ue,t,o,r,s,i,a,l,c,p),E.__P&&(t.__e=null,l=u),t.__u&=-161,m&&m.
some(Vt),d.__h.length&&a.push(d),1&d.__g&&(d.__g&=-4)}catch(j){if(a.length=f,t.__v=null,c||i)if(j&&j.then){if(t.__u|=128|c,i){for(~(Ae=i.indexOf(l||void 0))||(Ae=i.length);(He=i[Ae-1])&&He.nodeType==8;)
Ae--;for(;Ae<i.length;Ae++)if(He=i[Ae])if(i[Ae]=null,Te){if(He==tt)break}else{if(He.nodeType!=8)break;He.data.startsWith("$s")&&(tt=Bo(Te=He))}}if(!Te){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;
Te=l}(u=Bo(Te=t.__c.__z||(t.__c.__z=Te)))?(t.__e=Te,l=u):t.__e=l,l=l&&l.nextSibling}else i&&i.some(Vt);else t.__e=o.__e;t.__k||(t.__k=o.__k||[]),t.__k.some(function(G){G&&(G.__=t)}),j&&j.then||pa(t),(u=
o.__c)&&u.__v!=t&&((t.__c=u).__v=t),K.__e(j,t,o)}}else l=t.__e=Bp(o.__e,t,o,r,s,i,a,c,p,e);return(u=K.diffed)&&u(t),l}function Bo(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var o=1;e=e.nextSibling;){
if(e.nodeType==8){if(e.data.startsWith("$s"))o++;else if(e.data.startsWith("/$s")&&!--o)return e}t&&t.push(e)}}function pa(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(pa))}function da(e,t,o){for(var r=0;r<
o.length;)fs(o[r++],o[r++],o[r++]);K.__c&&K.__c(t,e),e.some(function(s){try{e=s.__h,s.__h=[],e.some(function(i){i.call(s)})}catch(i){K.__e(i,s.__v)}})}function Bp(e,t,o,r,s,i,a,l,c,p){var u,m,f,d,g,_,
S,E,C=o.props||Xo,A=t.props,R=t.type;if(R=="svg"?s="http://www.w3.org/2000/svg":R=="math"?s="http://www.w3.org/1998/Math/MathML":s||(s="http://www.w3.org/1999/xhtml"),i){for(u=0;u<i.length;u++)if((g=i[u])&&
(R?g.localName==R:g.nodeType==3)){e=g,i[u]=null;break}}if(!e){if(E=p.ownerDocument||document,!R)return E.createTextNode(A);e=E.createElementNS(s,R,A.is?A:p),l&&(K.__m&&K.__m(t,i),l=!1),i=null}if(R){if(p=
R=="template"&&e.content||e,i=R=="textarea"&&A.defaultValue!=null?null:i&&ds.call(p.childNodes),!l&&i)for(C={},u=0;u<e.attributes.length;u++)C[(g=e.attributes[u]).name]=g.value;for(u in C)g=C[u],u=="d\
angerouslySetInnerHTML"?f=g:u=="children"||u in A||u=="value"&&"defaultValue"in A||u=="checked"&&"defaultChecked"in A||Io(e,u,null,g,s);for(u in A)g=A[u],u=="children"?d=g:u=="dangerouslySetInnerHTML"?
m=g:u=="value"?_=g:u=="checked"?S=g:l&&typeof g!="function"||C[u]===g||Io(e,u,g,C[u],s);m?(l||f&&(m.__html==f.__html||m.__html==e.innerHTML)||(e.innerHTML=m.__html),t.__k=[]):(f&&(e.textContent=""),(R==
"foreignObject"||s=="http://www.w3.org/1998/Math/MathML"&&Mp.test(R))&&(s="http://www.w3.org/1999/xhtml"),ca(p,d,t,o,r,s,i,a,i?i[0]:o.__k&&Yt(o,0),l,c),i&&i.some(Vt)),l&&R!="textarea"||(u="value",R=="\
progress"&&_==null?e.removeAttribute(u):_==null||_===e[u]&&(R!="progress"||_)||Io(e,u,_,C[u],s),u="checked",S!=null&&S!=e[u]&&Io(e,u,S,C[u],s))}else C===A||l&&e.data==A||(e.data=A);return e}function fs(e,t,o,r){
try{typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(s){K.__e(s,o)}}function hs(e,t,o){var r,s,i,a;if(K.unmount&&K.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||fs(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){K.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(a=0;a<r.length;a++)r[a]&&
hs(r[a],t,typeof e.type!="function"||o&&!e.props.__P);o||((r=e.__c)&&(r=r.__z)&&(s=Bo(r,i=[]))&&(r==e.__e&&i.some(Vt),Vt(s),Vt(r)),Vt(e.__e)),e.__e=e.__c=e.__=null}function Jp(e,t,o){return this.constructor(
e,o)}function ma(e,t){var o,r,s,i;K.__&&K.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(o=e&&32&e.__u)?null:t.__k,t.__k=Yn(k,{children:[e]}),s=[],i=[],ms(t,t.__k,r||Xo,Xo,t.namespaceURI,r?null:t.firstChild?
ds.call(t.childNodes):null,s,r?r.__e:t.firstChild,o,i),da(s,t.__k,i),t.__k.props.children=null}function gs(e){function t(o){var r,s;return this.getChildContext||(r=new Set,(s={})[t.__c]=this,this.getChildContext=
function(){return s},this.shouldComponentUpdate=function(i){this.props.value!=i.value&&r.forEach(function(a){a.__g|=4,cs(a)})},this.sub=function(i){r.add(i);var a=i.componentWillUnmount;i.componentWillUnmount=
function(){r.delete(i),a&&a.call(i)}}),o.children}return t.__c="__cC"+sa++,t.__=e,t.Provider=(t.Consumer=function(o,r){return o.children(r)}).contextType=t,t}var K,na,us,Lt,as,Jo,oa,Fo,ra,ps,ls,sa,Zn,
Xo,Uo,Mp,ia,ds,zt,Zt=v(()=>{Zn=Symbol.for("pv"),Xo={},Uo=[],Mp=/^m(i|n|o|s|text|space)$/,ia=Array.isArray,ds=Uo.slice,zt=Object.assign;K={__e:function(e,t,o,r){for(var s,i,a;t=t.__;)if((s=t.__c)&&(t=s.
__v)&&!(1&s.__g)){s.__g|=4;try{if((a=(i=s.constructor)&&i.getDerivedStateFromError)&&s.setState(i.getDerivedStateFromError(e)),s.componentDidCatch&&(s.componentDidCatch(e,r||{}),a=1),a&&8&s.__g)return void(s.
__g|=2)}catch(l){e=l}}throw Jo=0,e}},na=0,us=function(e){return e!=null&&e.constructor===Zn},bn.prototype.setState=function(e,t){var o=this.__s;o&&o!=this.state||(o=this.__s=zt({},this.state)),typeof e==
"function"&&(e=e(zt({},o),this.props)),e&&(zt(o,e),this.__v&&(t&&this.__k.push(t),cs(this)))},bn.prototype.forceUpdate=function(e){this.__v&&(this.__g|=4,e&&this.__h.push(e),cs(this))},bn.prototype.render=
k,Lt=[],Jo=0,oa=function(e,t){return e.__v.__b-t.__v.__b},Fo=Symbol(),ra=/(PointerCapture)$|Capture$/i,ps=0,ls={},sa=0});function Qt(e){var t=_a++;Pe.__h&&Pe.__h(Re,t,Ho||e),Ho=0;var o=Re.__H||(Re.__H={__:[],__h:[]});return o.__[t]||(o.__[t]={})}function b(e){return Ho=1,Xp(Ea,e)}function Xp(e,t,o){var r,s=Qt(2);return s.
t=e,s.__c||(s.__=[o?o(t):Ea(void 0,t),function(i){var a=(s.__N||s.__)[0],l=s.t(a,i);ys(a,l)||(s.__N=[l,s.__[1]],s.__c.setState({}))}],s.__c=Re,Re.__f||(Re.__f=!0,Re.shouldComponentUpdate=(r=Re.shouldComponentUpdate,
function(i,a,l){var c=this.__H;if(!c)return!0;var p=!1,u=this.props!=i;if(c.__.some(function(f){f.__N&&(p=!0,ys(f.__[0],f.__N[0])||(u=!0))}),r){var m=r.call(this,i,a,l);return p?m||u:m}return!p||u}))),
s.__}function te(e,t){var o=Qt(3);!Pe.__s&&bs(o.__H,t)&&(o.__P=!0,o.__=e,o.u=t,Re.__H.__h.push(o))}function he(e,t){var o=Qt(4);!Pe.__s&&bs(o.__H,t)&&(o.__P=!1,o.__=e,o.u=t,Re.__h.push(o))}function ce(e){
return Ho=5,ue(function(){return{current:e}},[])}function ue(e,t){var o=Qt(7);return bs(o.__H,t)&&(o.__=e(),o.__H=t),o.__}function eo(e){var t=Re.context[e.__c],o=Qt(9);return o.c=e,t?(o.__==null&&(o.
__=!0,t.sub(Re)),t.props.value):e.__}function Ca(e){var t=Qt(10),o=b();return t.__=e,Re.componentDidCatch||(Re.componentDidCatch=function(r,s){t.__&&t.__(r,s),o[1](r)}),[o[0],function(){return o[1]()}]}
function qo(){for(var e=Qt(11),t=Re.__v;!e.__;){var o=t.__c||t,r=o.__m||!t.__&&(o.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function ka(e){for(var t,o=[],r=function(){try{Qn(t)}catch(s){
e?Pe.__e(s,{__:(t=t.__P)&&t.__v}):(t.__c=function(){throw s},o.push(t))}};t=Wo.shift();)r();Wo=o}function Up(){var e;do for(ka(1);e=wa.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(Qn),t.__h.some(vs),
t.__h=[]}catch(o){t.__h=[],Pe.__e(o,e.__v)}}while(Wo.length)}function Hp(e){var t=function(){clearTimeout(o),ba&&cancelAnimationFrame(r),setTimeout(e)},o=setTimeout(t,35),r=ba&&requestAnimationFrame(t)}
function Sa(e){e!=1&&fa==Pe.requestAnimationFrame||((fa=Pe.requestAnimationFrame)||Hp)(Up)}function Qn(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function vs(e){e.__c=e.__()}function bs(e,t){
return!e||e.length!=t.length||t.some(function(o,r){return!ys(o,e[r])})}function Ea(e,t){return typeof t=="function"?t(e):t}var _a,Re,fa,ys,Ho,wa,Wo,Pe,ha,ga,ya,va,ba,L=v(()=>{Zt();ys=Object.is,Ho=0,wa=
[],Wo=[],Pe=K,ha=Pe.__r,ga=Pe.diffed,ya=Pe.__c,va=Pe.unmount;Pe.__k=ka,Pe.__r=function(e){ha&&ha(e);var t=e.__c,o=t.__H;o&&(Re==t?t.__h=[]:(o.__h.some(Qn),o.__h.some(vs)),o.__h=[],o.__.some(function(r){
r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),Re=t,_a=0},Pe.diffed=function(e){ga&&ga(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&Sa(wa.push(t)),t.__H.__.some(function(o){o.u&&(o.__H=o.u)})),Re=null},Pe.__c=
function(e,t){t.some(function(o){try{o.__h.some(Qn),o.__h=o.__h.filter(function(r){return!r.__||vs(r)})}catch(r){o.__h=[function(){throw r}]}}),ya&&ya(e,t)},Pe.unmount=function(e){va&&va(e);var t,o,r=e.
__c;r&&r.__H&&(r.__H.__.some(function(s){try{if(s.__P&&s.__c){if(o===void 0){for(o=e.__;o&&(!o.__c||!o.__c.__P);)o=o.__;o=o&&o.__c}s.__P=o,Sa(Wo.push(s))}else Qn(s)}catch(i){t=i}}),r.__H=void 0,t&&Pe.
__e(t,r.__v))};ba=typeof requestAnimationFrame=="function"});function Vo(){if(Ct>1)Ct--;else{var e,t=!1;for((function(){var s=Go;for(Go=void 0;s!==void 0;){var i=s.S;if(i.v===s.v)for(var a=i.t;a!==void 0;a=a.x)a.i===s.i&&(a.i=i.i);s=s.o}})();no!==void 0;){var o=no;
for(no=void 0,jo++;o!==void 0;){var r=o.u;if(o.u=void 0,o.f&=-3,!(8&o.f)&&xa(o))try{o.c()}catch(s){t||(e=s,t=!0)}o=r}}if(jo=0,Ct--,t)throw e}}function _s(e){if(Ct>0)return e();Ss=++qp,Ct++;try{return e()}finally{
Vo()}}function en(e){var t=ye,o=to;ye=void 0,to=void 0;try{return e()}finally{ye=t,to=o}}function Oa(e){if(ye!==void 0){var t=e.n;if(t===void 0||t.t!==ye)return t={i:0,S:e,p:ye.s,n:void 0,t:ye,e:void 0,
x:void 0,r:t},ye.s!==void 0&&(ye.s.n=t),ye.s=t,e.n=t,32&ye.f&&e.S(t),t;if(t.i===-1)return t.i=0,t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=ye.s,t.n=void 0,ye.s.n=t,ye.s=t),t}}function Ee(e,t){
this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.name=t?.name}function U(e,t){return new Ee(e,t)}function xa(e){for(var t=e.s;t!==void 0;t=t.n)if(t.S.i!==
t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function Ta(e){for(var t=e.s;t!==void 0;t=t.n){var o=t.S.n;if(o!==void 0&&(t.r=o),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}function Aa(e){for(var t=e.s,o=void 0;t!==
void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):o=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=o}function tn(e,t){Ee.call(this,void 0,t),this.x=e,this.s=void 0,this.
g=Ko-1,this.f=4}function dt(e,t){return new tn(e,t)}function Pa(e){var t=e.j;if(e.j=void 0,typeof t=="function"){Ct++;var o=ye;ye=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,ws(e),r}finally{
ye=o,Vo()}}}function ws(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,Pa(e)}function jp(e){if(ye!==this)throw new Error("Out-of-order effect");Aa(this),ye=e,this.f&=-2;try{8&this.f&&ws(this)}finally{
Vo()}}function Sn(e,t){this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,to&&to.push(this)}function nn(e,t){var o=new Sn(e,t);try{o.c()}catch(s){throw o.d(),s}var r=o.d.bind(
o);return r[Symbol.dispose]=r,r}var Wp,to,ye,no,Ct,jo,qp,Ss,Go,Ko,Cs=v(()=>{Wp=Symbol.for("preact-signals");ye=void 0;no=void 0,Ct=0,jo=0,qp=0,Ss=0,Go=void 0,Ko=0;Ee.prototype.brand=Wp;Ee.prototype.h=
function(){return!0};Ee.prototype.S=function(e){var t=this,o=this.t;o!==e&&e.e===void 0&&(e.x=o,this.t=e,o!==void 0?o.e=e:en(function(){var r;(r=t.W)==null||r.call(t)}))};Ee.prototype.U=function(e){var t=this;
if(this.t!==void 0){var o=e.e,r=e.x;o!==void 0&&(o.x=r,e.e=void 0),r!==void 0&&(r.e=o,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&en(function(){var s;(s=t.Z)==null||s.call(t)}))}};Ee.prototype.subscribe=
function(e){var t=this;return nn(function(){var o=t.value;en(function(){return e(o)})},{name:"sub"})};Ee.prototype.valueOf=function(){return this.value};Ee.prototype.toString=function(){return this.value+
""};Ee.prototype.toJSON=function(){return this.value};Ee.prototype.peek=function(){var e=this;return en(function(){return e.value})};Object.defineProperty(Ee.prototype,"value",{get:function(){var e=Oa(
this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(jo>100)throw new Error("Cycle detected");(function(o){Ct!==0&&jo===0&&o.l!==Ss&&(o.l=Ss,Go={S:o,v:o.v,i:o.i,o:Go})})(this),
this.v=e,this.i++,Ko++,Ct++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{Vo()}}}});tn.prototype=new Ee;tn.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,
this.g===Ko))return!0;if(this.g=Ko,this.f|=1,this.i>0&&!xa(this))return this.f&=-2,!0;var e=ye;try{Ta(this),ye=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(o){
this.v=o,this.f|=16,this.i++}return ye=e,Aa(this),this.f&=-2,!0};tn.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}Ee.prototype.S.call(this,e)};tn.prototype.
U=function(e){if(this.t!==void 0&&(Ee.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};tn.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.
t;e!==void 0;e=e.x)e.t.N()}};Object.defineProperty(tn.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=Oa(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.
v;return this.v}});Sn.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t=="function"&&(this.j=t)}finally{e()}};Sn.prototype.S=function(){if(1&this.f)
throw new Error("Cycle detected");this.f|=1,this.f&=-9,Pa(this),Ta(this),Ct++;var e=ye;return ye=this,jp.bind(this,e)};Sn.prototype.N=function(){2&this.f||(this.f|=2,this.u=no,no=this)};Sn.prototype.d=
function(){this.x=void 0,this.f|=8,1&this.f||ws(this)};Sn.prototype.dispose=function(){this.d()}});function on(e,t){K[e]=t.bind(null,K[e]||function(){})}function oo(e){if(zo){var t=zo;zo=void 0,t()}zo=e&&e.S()}function $a(e){var t=this,o=e.data,r=zp(o);r.name="ReactiveDom",r.value=o;var s=ue(function(){
for(var l=t,c=t.__v;c=c.__;)if(c.__c){c.__c.__$f|=4;break}var p=dt(function(){var d=r.value.value;return d===0?0:d===!0?"":d||""}),u=dt(function(){return!Array.isArray(p.value)&&!us(p.value)}),m=nn(function(){
if(this.N=Da,u.value){var d=p.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=d)}}),f=t.__$u.d;return t.__$u.d=function(){m(),f.call(this)},[u,p]},[]),i=s[0],a=s[1];return i.value?a.peek():
a.value}function Vp(e,t,o,r){var s=t in e&&e.ownerSVGElement===void 0,i=U(o);return{o:function(a,l){i.value=a,r=l},d:nn(function(){this.N=Da;var a=i.value.value;r[t]!==a&&(r[t]=a,s?e[t]=a:a!=null&&(a!==
!1||t[4]==="-")?e.setAttribute(t,a):e.removeAttribute(t))})}}function zp(e,t){return ue(function(){return U(e,t)},[])}function Zp(){_s(function(){for(var e;e=La.shift();)Ra.call(e)})}function Da(){La.
push(this)===1&&(K.requestAnimationFrame||Yp)(Zp)}var Ra,Yo,zo,Kp,La,Yp,Be=v(()=>{Zt();L();Cs();Cs();Kp=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__,La=[];nn(function(){Ra=this.N})();$a.displayName=
"ReactiveTextNode";Object.defineProperties(Ee.prototype,{constructor:{configurable:!0,value:aa(k,null).constructor},type:{configurable:!0,value:$a},props:{configurable:!0,get:function(){var e=this;return{
data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});on("__b",function(e,t){if(oo(),Yo=void 0,typeof t.type=="string"){var o,r=t.props;for(var s in r)if(s!=="children"){var i=r[s];i instanceof
Ee&&(o||(t.__np=o={}),o[s]=i,r[s]=i.peek())}}e(t)});on("__r",function(e,t){if(e(t),t.type!==k){oo();var o,r=t.__c;r&&(r.__$f&=-2,(o=r.__$u)===void 0&&(r.__$u=o=(function(s,i){var a;return nn(function(){
a=this},{name:i}),a.c=s,a})((function(s){return function(){var i;Kp&&((i=this.y)==null||i.call(this)),s.__$f|=1,s.setState({})}})(r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),Yo=
r,oo(o)}});on("__e",function(e,t,o,r){oo(),Yo=void 0,e(t,o,r)});on("diffed",function(e,t){oo(),Yo=void 0;var o;if(typeof t.type=="string"&&(o=t.__e)){var r=t.__np,s=t.props,i=o.U;if(i)for(var a in i){
var l=i[a];l===void 0||r&&a in r||(l.d(),i[a]=void 0)}if(r){i||(i={},o.U=i);for(var c in r){var p=i[c],u=r[c];p===void 0?(p=Vp(o,c,u,s),i[c]=p):p.o(u,s)}}}e(t)});on("unmount",function(e,t){if(typeof t.
type=="string"){var o=t.__e;if(o){var r=o.U;if(r){o.U=void 0;for(var s in r){var i=r[s];i&&i.d()}}}var a=t.__np;if(a){var l=t.props;for(var c in a)l[c]=a[c]}t.__np=void 0}else{var p=t.__c;if(p){p.__$f|=
8;var u=p.__$u;u&&(p.__$u=void 0,u.d());var m=p.__$m;if(m){p.__$m=void 0;for(var f;f=m.pop();)f[Symbol.dispose]&&f[Symbol.dispose]()}}}e(t)});on("__k",function(e){return en(e)});on("__h",function(e,t,o,r){
r<3&&(t.__$f|=2),e(t,o,r)});bn.prototype.shouldComponentUpdate=function(e,t){if(this.__R)return!0;var o=this.__$u,r=o&&o.s!==void 0;for(var s in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.
u===!0){var i=2&this.__$f;if(!(r||i||4&this.__$f)||1&this.__$f)return!0}else if(!(r||4&this.__$f)||3&this.__$f)return!0;for(var a in e)if(a!=="__source"&&e[a]!==this.props[a])return!0;for(var l in this.
props)if(!(l in e))return!0;return!1};Yp=function(e){queueMicrotask(function(){queueMicrotask(e)})}});function ks(e){return/^(s3|https?):\/\//i.test(e)}function kt(e){return ks(e)?{type:"file",url:e}:{type:"file",path:e}}var _n=v(()=>{"use strict"});function h(e,t,o,r,s){let i=t.replace(/\{(\w+)\}/g,(c,p)=>{let u=encodeURIComponent(o[p]);return(p==="path"||p==="folder")&&!ks(String(o[p]))?u.replaceAll("%2F","/"):u}),a=Object.entries(o.query??{}).
filter(([,c])=>c!=null&&c!==""),l=new URLSearchParams(a.map(([c,p])=>[c,String(p)])).toString();return{method:e.toUpperCase(),path:l?`${i}?${l}`:i,body:r,headers:s}}function Le(e){return new URL(`.${e}`,
location.href).href}var $,T,pe,mt,Et,ro,Ie,N=v(()=>{"use strict";_n();$="/v1/channels/{channel}",T=`${$}/layers/{layer}`,pe=`${$}/schedule`,mt=`${$}/outputs/{output}`,Et=`${$}/scenes/{scene}`,ro=`${$}\
/highlights/{highlight}`,Ie={"If-None-Match":"*"}});function wn(){return Je.value?{Authorization:`Bearer ${Je.value}`}:{}}function Ia(e){sessionStorage.setItem(so(),e),Je.value=e}function Fa(){Je.value=null,location.reload()}function Qo(e,t=!1){sessionStorage.
clear(),localStorage.removeItem(Zo),e?t?localStorage.setItem(Zo,e):sessionStorage.setItem(so(),e):localStorage.setItem(Na,String(Date.now())),Fa()}var Zo,Na,so,Qp,Je,$e,rn,I,ft,nt,Ma,W=v(()=>{"use str\
ict";Be();Zo="lamina.token",Na="lamina.signed-out",so=()=>Zo+(localStorage.getItem(Na)??""),Qp=()=>sessionStorage.getItem(so())??localStorage.getItem(Zo),Je=U(Qp()),$e=U(null),rn=U(null),I=dt(()=>$e.value!==
null&&$e.value.role!=="viewer"),ft=dt(()=>$e.value?.role==="admin"),nt=dt(()=>I.value&&!$e.value?.channels);Ma=so();for(let e of["storage","pageshow"])addEventListener(e,()=>{so()!==Ma&&(sessionStorage.
removeItem(Ma),Fa())})});async function We({method:e,path:t,body:o,headers:r},s){let i=o!==void 0&&!(o instanceof File),a=await fetch(Le(t),{method:e,body:i?JSON.stringify(o):o,headers:{...wn(),...i&&{"Content-Type":"applicat\
ion/json"},...r},cache:"no-store",...s});if(!a.ok)throw V.read(a.status,await a.text());return a}async function H(e,t){let o=await(await We(e,{signal:t})).text();return o?JSON.parse(o):void 0}async function Cn(e,t,o){
let r=[];for(let s=e.path;s;){let i=await We({...e,path:s},{signal:t});r=r.concat(await i.json()),s=/<([^>]+)>;\s*rel="next"/.exec(i.headers.get("Link")??"")?.[1],o?.(r)}return r}function lt(e){return new Promise(
t=>setTimeout(t,e))}var V,se=v(()=>{"use strict";N();W();V=class e extends Error{constructor(o,r,s=[{field:"",detail:r}]){super(r);this.status=o;this.faults=s}status;faults;get isPassing(){return[0,502,
503,504].includes(this.status)}static from(o){return o instanceof e?o:new e(0,"The server does not answer.")}static read(o,r){try{let{detail:s,field:i,errors:a}=JSON.parse(r);if(s)return new e(o,s,a?.
length?a:[{field:i??"",detail:s}])}catch{}return new e(o,`The server answered with status ${o}.`)}}});function ed(e){if("SharedWorker"in globalThis){let r=new SharedWorker(import.meta.url,{type:"module"});return r.onerror=e,r.port}let{port1:t,port2:o}=new MessageChannel;return No(o),t}function Ba(e,t){
return new Promise(o=>{let r=ed(i),s=a=>r.postMessage(a);function i(){s(null),r.close(),o()}r.onmessage=({data:a})=>a?t(a):i(),e.onabort=i,s({url:Le(h("get","/v1/events",{query:{meters:!0}}).path),headers:wn()})})}
var Ja=v(()=>{"use strict";N();is();W()});function rt(e){let t=new Map;return o=>t.get(o)??t.set(o,U(e)).get(o)}function Ha(){return tr.signal}function $t(e=od){return er.add(e),Ua(),new Promise(t=>Es.push(t))}async function rd(e){let t=AbortSignal.
timeout(td),o=i=>({...i,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&Q.value?.some(({name:i})=>i===r)){let i=await H(h("get",$,{channel:r}),t).catch(()=>null);if(i){Q.value=Q.
value.map(a=>a.name===r?o(i):a);return}}(!$e.value||de.value)&&($e.value=await H(h("get","/v1/me",{}),t));let s=await H(h("get","/v1/channels",{}),t);Q.value=s.map(o).sort((i,a)=>i.name.localeCompare(
a.name,"en",{numeric:!0}))}async function sd(){for(;;){er.size===0&&await new Promise(o=>Ua=o);let[e,t]=[[...er],Es];er.clear(),Es=[];try{await rd(e),tr.signal.aborted&&(tr=new AbortController),de.value=
rn.value=null}catch(o){nr.abort(),V.from(o).status===401?rn.value=Je.value?"The server no longer accepts this token.":"":(tr.abort(),de.value??=new Date)}t.forEach(o=>o()),await lt(nd)}}function id(e){
e.type==="state"?(io.value++,$t(),H(h("get","/v1/me",{})).then(t=>$e.value=t,V.from)):e.type==="meters"?ao(e.channel).value=e.resource:(e.type.startsWith("schedule_")&&Os(e.channel).value++,e.type==="\
as_run"&&lo(e.channel).value++,e.type==="gallery_changed"&&sn(e.channel).value++,$t(e.channel))}function Wa(){return!document.hidden&&rn.value===null}async function ad(){for(;;await lt(Xa/2))!Wa()||de.
value||(nr=new AbortController,await Ba(nr.signal,id),$t())}function qa(){$t(),sd(),ad(),setInterval(()=>Wa()&&void $t(),Xa),document.addEventListener("visibilitychange",()=>document.hidden?nr.abort():
void $t())}var Xa,td,nd,Q,de,io,ao,Os,lo,sn,od,er,Es,Ua,nr,tr,Z=v(()=>{"use strict";Be();N();se();Ja();W();Xa=1e3,td=5e3,nd=30,Q=U(null),de=U(null),io=U(0);ao=rt(null),Os=rt(0),lo=rt(0),sn=rt(0),od=Symbol(),
er=new Set,Es=[],Ua=()=>{},nr=new AbortController,tr=new AbortController});async function ja(){for(;!Ot.value;)try{Ot.value=await H(h("get","/openapi.json",{}))}catch{await lt(1e3)}}function q(e){return{$ref:`#/components/schemas/${e}`}}function xs(e){return e.slice(e.lastIndexOf(
"/")+1)}function re({$ref:e,...t}){let o=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),s=r.includes("null")||o?.length!==t.oneOf?.length,i=e?Ot.value?.components.schemas[xs(e)]:o?.length===
1?o[0]:void 0;if(!i)return{...t,nullable:s,type:r.find(l=>l!=="null")};let a=re(i);return{...a,...t,type:a.type,oneOf:a.oneOf,nullable:s||a.nullable}}function _e(e,t){let{properties:o,...r}=re(e);return{
...r,properties:Object.fromEntries(Object.entries(o??{}).filter(([s])=>t(s)))}}function Ga({parameters:e=[],requestBody:t,responses:o}){let r=e.map(({name:l,schema:c,description:p})=>({name:l,path:l,schema:{
...c,description:p}})),s=Object.entries(o).flatMap(([l,c])=>l==="default"?[]:[c]),i=[t,...s].flatMap(l=>Object.values(l?.content??{})).map(({schema:l={}})=>({prefix:"",schema:l})),a=new Set;for(let{prefix:l,
schema:c}of i){let{properties:p,oneOf:u,items:m,additionalProperties:f}=re(c),d=p??u??m??f;if(!a.has(d)){a.add(d);for(let[g,_]of Object.entries(p??{}))r.push({name:g,path:l+g,schema:_}),i.push({prefix:`${l}${g}\
.`,schema:_});for(let g of[...u??[],m,f])typeof g=="object"&&i.push({prefix:l,schema:g})}}return r}var Ot,be=v(()=>{"use strict";Be();N();se();Ot=U(null)});function ie(e){let t=Math.max(0,Math.round(e)),[o,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${o?`${o}:${an(r)}`:r}:${an(t%60)}`}function we(e){let t=new Date(e);return`${an(t.getHours())}:${an(
t.getMinutes())}:${an(t.getSeconds())}`}function Ce(e){let t=new Date(e);return`${t.getFullYear()}-${an(t.getMonth()+1)}-${an(t.getDate())}`}function je(e,t){return Ce(e)===Ce(t)?we(e):`${ld.format(new Date(
e))} ${we(e)}`}function Ka(e,t){let o=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/1e3**o).toFixed(o>1?1:0)} ${["","k","M","G","T"][o]}${t}`}function Mt(e){return e===void 0||e<=-70?
"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function ae(e,t){return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}function F(e){let t=(o,r)=>cd.get(o)??(r===0?o.replace(/^./,s=>s.toUpperCase()):
o);return e.split("_").map(t).join(" ")}function kn(e){if(/(bit|mux_)rate$/.test(e))return{stem:e,unit:"bit/s"};if(e==="hz")return{stem:"frequency",unit:"Hz"};let[t,o]=Object.entries(ud).find(([r])=>e.
endsWith(`_${r}`))??[];return{stem:t?e.slice(0,-t.length-1):e,unit:o}}function or(e){return typeof e=="string"?e:`${e.width}\xD7${e.height}p${e.rate}`}function qe(e){return e.slice(e.lastIndexOf("/")+
1)}function pd(e){return qe(/^s3:/i.test(e)?e:e.replace(/[?#].*/,""))||e}function ht({series:e,season:t,episode:o,title:r}){let s=[t&&`S${t}`,o&&`E${o}`].filter(Boolean).join(" ");return[e,s,r!==e&&r].
filter(Boolean).join(" \xB7 ")}function De(e){switch(e?.type){case void 0:return"Empty";case"file":return e.url?pd(e.url):qe(e.path??"");case"stream":return e.url;case"html":return e.path?qe(e.path):e.
url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||F(e.value?.type??"text");case"route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}${e.bus?`, bus ${e.bus}`:
""}${(e.delay_s??0)>=1?`, ${ie(e.delay_s)} later`:""}`;case"whip":return e.name;case"omt":case"ndi":return e.name??e.address??"";case"replay":return`Replay of ${e.channel}`;case"playlist":return e.watch?
`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return F(e.type)}}function gt(e){return"title"in e&&e.title||De(e)}var an,ld,Va,Dt,cd,ud,X=v(()=>{"use strict";an=e=>String(e).padStart(
2,"0");ld=new Intl.DateTimeFormat("en",{month:"short",day:"numeric"});Va=e=>Ka(e,"bit/s"),Dt=e=>Ka(e,"B");cd=new Map(`AAC AC-3 AMCP API ATSC AV1 BT.601 BT.709 BT.2020 CSV DNxHR DVB FEC FFV1 fMP4 GPU H\
.264 HEVC HLG HLS HQ HQX HTML ID JSON
   LB LT LUT M3U MP2 MPEG-2 NDI NVENC OGraf OMT OSC P3 PCM PID PMT PQ ProRes QSV RTMP SCTE-35 SDR SQ SRT TS TSL UDP URL VAAPI WHIP XML XMLTV YCgCo`.split(/\s+/).map(e=>[e.toLowerCase().replace(/\W/g,""),
e]));ud={px_s:"px/s",px:"px",s:"s",ms:"ms",db:"dB",hz:"Hz",deg:"\xB0",lufs:"LUFS",mb:"MB"}});function Me(e){return Object.values(e.layers).sort((t,o)=>t.number-o.number)}function Nt({buses:e={}}){return[Ge,...Object.keys(e).sort((t,o)=>t.localeCompare(o,"en",{numeric:!0}))]}function Ke(e){return(Math.
floor((Me(e).at(-1)?.number??0)/10)+1)*10}function Ve(e,t){return e.status.schedule?.layer===t.number}function En({status:e}){return e.state!=="playing"&&e.state!=="paused"||!e.item}function sr({format:e=""}){
return or(e)}function za({format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function dd({format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,
""):e.rate,[o=1,r=1]=t.split("/").map(Number),s=Number.isInteger(o)?o/r:Math.round(o)/1.001;return typeof e=="string"&&e.includes("i")?s/2:s}function Ts(e){return e.clock==="manual"?0:Math.max(0,rr.value-
e.readAt)/1e3}function st(e){return Date.parse(e.epoch??"")+e.status.frame/dd(e)*1e3}function On(e){return st(e)+Ts(e)*1e3}function xn({source:e,status:t}){return e?.type==="playlist"&&e.items?.find(({
id:o})=>o===t.item)||e}function ir({source:e,status:t}){return e?.type==="html"?e:t.page?.source?{...t.page.source,type:"html"}:void 0}function ze(e,t){if(Ve(e,t)){let r=e.status.schedule?.on_air;return r?
r.title||r.source:"Gap in the schedule"}let o=xn(t);return o?.type==="playlist"?t.status.item??De(o):o?gt(o):De(o)}function As(e,t){let o=e?.type==="file"?e:{},[r,s]=[o.in_s??0,o.speed??1];return{from:r,
to:Math.min(o.out_s??1/0,t,r+(o.duration_s??1/0)*s),speed:s}}function It(e,t){let{state:o,position_s:r,duration_s:s}=t.status;if(Ve(e,t)){let{remaining_s:p,on_air:u}=e.status.schedule;if(p==null)return null;
let[m,f]=[(u?.duration_s??0)+p,Math.max(0,p-Ts(e))];return{from:0,to:m,position:m-f,left:f}}if(r==null||!s)return null;let{from:i,to:a,speed:l}=As(xn(t),s),c=Math.min(a,r+(o==="playing"?Ts(e)*l:0));return{
from:i,to:a,position:c,left:o==="ended"?0:(a-c)/l}}function xt(e){let t=Me(e);return t.find(o=>Ve(e,o))??t.find(({source:o,status:r})=>r.duration_s||r.feed||o?.type==="playlist")??t.find(({source:o})=>o)??
t[0]}var rr,Ge,ee=v(()=>{"use strict";Be();Z();X();rr=U(performance.now());setInterval(()=>document.hidden||de.value||(rr.value=performance.now()),250);Ge="main"});function Ya(){return location.hash.split("/").slice(1).filter(Boolean)}function it(e,t="live"){return`#/channels/${e}/${t}`}var Ft,Bt=v(()=>{"use strict";Be();Ft=U(Ya());addEventListener("hashchange",
()=>Ft.value=Ya())});function co(e){return`'${e.replaceAll("'","'\\''")}'`}function Qa({method:e,body:t,headers:o},r,s){let i=["curl","-X",e,co(r)];s&&i.push(Za);for(let[a,l]of Object.entries(o??{}))i.push("-H",co(`${a}: ${l}`));
return t instanceof File?i.push("--data-binary",co(`@./${t.name}`)):t!==void 0&&i.push("-d",co(JSON.stringify(t))),i.join(" ")}function el(e,t,o){return e.replace(/'?localhost:9400\/([^\s']*)'?/g,(r,s)=>co(
t+s)+(o?` ${Za}`:""))}var Za,Ps=v(()=>{"use strict";Za='-H "Authorization: Bearer $LAMINA_TOKEN"'});function z(e){e&&(ct.value=e.message)}async function ge(e,t){Rs.value=e,ct.value=null;let o=null;try{let r=await H(e,Ha());t?.(r)}catch(r){o=V.from(r)}return await $t(/^\/v1\/channels\/([^/?]+)/.exec(
e.path)?.[1]),o}function uo(e){let[t,o]=b([]),r=ce({faults:t,isGone:!1}).current,s=()=>{r.faults.length>0&&(ct.value=`${e}: ${r.faults.map(({detail:a})=>a).join(" ")}`)};return he(()=>()=>{r.isGone=!0,
s()},[]),[t,a=>{r.faults=a,r.isGone?s():o(a)}]}function me(e,t){let[o,r]=b({});return te(()=>{let s=new AbortController,{signal:i}=s;return e(i).then(a=>i.aborted||r({value:a}),a=>i.aborted||r(({value:l})=>({
value:l,refusal:V.from(a)}))),()=>s.abort()},[...t,io.value]),o}function Xe(e){let[t,o]=b(0);return te(()=>{let r=setInterval(()=>document.hidden||o(s=>s+1),e);return()=>clearInterval(r)},[e]),t}function Tn(e,t){
let[o,r]=b(null),s=ce({next:null,isBusy:!1}).current;async function i(a){if(r({value:a}),s.next=t(a),!s.isBusy){s.isBusy=!0;for(let l;l=s.next;){s.next=null;let c=await ge(l);z(c),c?.isPassing&&(s.next=
null)}s.isBusy=!1,r(null)}}return[o?o.value:e,a=>{i(a)}]}var Rs,ct,oe=v(()=>{"use strict";Be();L();se();Z();Rs=U(null),ct=U(null)});function n(e,t,o,r,s,i){t||(t={});var a,l,c=t;if("ref"in c&&typeof e!="function")for(l in c={},t)l=="ref"?a=t[l]:c[l]=t[l];var p={type:e,props:c,key:o,ref:a,__k:null,__:null,__b:0,__e:null,__c:null,constructor:md,
__v:--fd,__i:-1,__u:0};return(s||i)&&(p.__source=s,p.__self=i),K.vnode&&K.vnode(p),p}var md,fd,y=v(()=>{Zt();Zt();md=Symbol.for("pv"),fd=0});async function hd(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let o=document.
execCommand("copy");if(document.removeEventListener("copy",t),!o)throw new Error("not copied")}function ot({text:e,children:t,onCopied:o}){let[r,s]=b(!1);async function i(){try{await hd(await e()),s(!0),
setTimeout(()=>s(!1),1500),o?.()}catch(a){z(a instanceof V?a:new V(0,"The browser did not allow copying."))}}return n("button",{type:"button",class:"quiet copy",onClick:()=>{i()},children:r?"Copied":t})}
function An({call:e,onCopied:t}){return n(ot,{text:()=>Qa(e(),Le(e().path),Je.value!==null),onCopied:t,children:"Copy as curl"})}var Tt=v(()=>{"use strict";L();N();se();Ps();W();oe();y()});function O({call:e,children:t,confirm:o,inTurn:r,label:s,shortcut:i,onReply:a=z,...l}){let[c,p]=b(null),u=ce(!1);if(he(()=>{if(!c)return;let _=setTimeout(()=>p(null),gd),S=({key:E})=>{E==="Escape"&&p(
null)};return addEventListener("keydown",S),()=>{clearTimeout(_),removeEventListener("keydown",S)}},[c]),!I.value)return null;let m=()=>typeof e=="function"?e():e,f=c!==null&&c.path===m().path;async function d(){
if(u.current)return;if(o&&!f)return p({at:performance.now(),path:m().path});if(f&&performance.now()-c.at<yd)return;p(null),u.current=!0;let _=async()=>a(await ge(m()));await(r?tl=tl.then(_):_()),u.current=
!1}function g(_){_.preventDefault();let{left:S,bottom:E}=_.currentTarget.getBoundingClientRect();Ls.value={call:m(),left:Math.min(S,innerWidth-330),top:Math.min(E+2,innerHeight-80)}}return n("button",
{type:"button",class:`${l.class??""} ${f?"armed":""}`,title:[s,o&&"(press twice)",i&&`[${i}]`].filter(Boolean).join(" ")||void 0,"aria-label":f?"Press again to confirm":s,"aria-keyshortcuts":i,"aria-p\
ressed":l.pressed,disabled:l.disabled,onClick:()=>{d()},onBlur:()=>p(null),onContextMenu:g,children:n("span",{children:t})})}function nl(){let e=ce(null),t=Ls.value;if(te(()=>e.current?.querySelector(
"button")?.focus(),[t]),!t)return null;let o=()=>{Ls.value=null};return n("div",{ref:e,class:"menu",style:{left:`${t.left}px`,top:`${t.top}px`},onFocusOut:o,onKeyDown:({key:r})=>r==="Escape"&&o(),children:[
n("code",{class:"clipped",children:[t.call.method," ",t.call.path]}),n(An,{call:()=>t.call,onCopied:o})]})}var gd,yd,Ls,tl,fe=v(()=>{"use strict";Be();L();W();Tt();oe();y();gd=4e3,yd=400,Ls=U(null),tl=
Promise.resolve()});function ol({children:e}){let t=de.value!==null,o=ce(null);return t&&(o.current??=document.activeElement),he(()=>{t||(o.current?.focus({preventScroll:!0}),o.current=null)},[t]),n("fieldset",{class:"vi\
ew",disabled:t,children:e})}var rl=v(()=>{"use strict";L();Z();y()});function P({tone:e,title:t,children:o}){return n("span",{class:`badge ${e}`,title:t??void 0,children:typeof o=="string"?n(w,{title:t??void 0,children:o}):o})}function Sd({text:e,shareSeen:t}){let o=Array.
from(bd.segment(e),({segment:s})=>s),r=o.slice(-Math.min(vd,Math.ceil(o.length*t/2))).join("");return n("span",{class:"ends","aria-hidden":!0,"data-start":e,"data-end":r})}function w({children:e,title:t=e,
...o}){let r=ce(null),[s,i]=b(1),a=s<1;return he(()=>{let l=r.current,c=new ResizeObserver(()=>i(l.clientWidth/l.scrollWidth||1));return c.observe(l),()=>c.disconnect()},[e]),n("span",{ref:r,class:`cl\
ipped ${a?"cut":""} ${o.class??""}`,title:t,children:[e,a&&n(Sd,{text:e,shareSeen:s})]})}function M({title:e,children:t}){return n("div",{class:"empty",children:[n("strong",{children:e}),t]})}function Y({
children:e,id:t,isRevealed:o}){return e?n("p",{class:"complaint",role:"alert",id:t,ref:o?_d:void 0,children:e}):null}function le({isOn:e,set:t,shortcut:o,children:r,...s}){return n("button",{type:"but\
ton",class:s.class,"aria-pressed":e,"aria-keyshortcuts":o,title:o&&`[${o}]`,onClick:()=>t(!e),children:r})}function po({href:e,isCurrent:t,shortcut:o,children:r}){return n("a",{class:"tab",href:e,"ari\
a-current":t?"page":void 0,"aria-keyshortcuts":o,children:r})}var vd,bd,_d,B=v(()=>{"use strict";L();y();vd=18,bd=new Intl.Segmenter;_d=e=>{requestAnimationFrame(()=>e?.scrollIntoView({block:"nearest"}))}});function Jt({title:e,onClose:t,children:o}){let[r,s]=[ce(null),qo()];return he(()=>{let i=r.current;return i.showModal(),()=>i.close()},[]),n("dialog",{ref:r,"aria-labelledby":s,onClose:t,children:[n(
"h2",{id:s,children:e}),o]})}function D({dialog:e,children:t,label:o,shortcut:r,...s}){let[i,a]=b(!1);return I.value?n(k,{children:[n("button",{type:"button",class:s.class,"aria-label":o,"aria-keyshor\
tcuts":r,title:r&&`[${r}]`,onClick:()=>a(!0),children:t}),i&&e(()=>a(!1))]}):null}var ve=v(()=>{"use strict";L();W();y()});function lr(){return document.activeElement?.matches(sl)||ar?.isConnected===!1}function il(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function wd(e){let t=e.target;if(["Enter","Esca\
pe","Tab"].includes(e.key)&&(ar=null),e.ctrlKey||e.metaKey||e.altKey||de.value||lr()||document.querySelector("dialog[open]")||(t.matches("select, [type=range]")&&/^(\S|Home|End)$/.test(e.key)&&e.preventDefault(),
e.repeat))return;let o=il().find(r=>r.getAttribute("aria-keyshortcuts")?.toLowerCase()===e.key.toLowerCase());o&&(e.preventDefault(),o.click())}function al(){let[e,t]=b(null);return te(()=>{let o=new AbortController,
{signal:r}=o;addEventListener("keydown",wd,{signal:r}),addEventListener("input",({target:s})=>ar=s.closest(sl),{signal:r});for(let s of["pointerdown","hashchange"])addEventListener(s,()=>ar=null,{signal:r});
return()=>o.abort()},[]),n(k,{children:[n("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t(il()),children:"Keys"}),e&&n(Jt,{title:"Keys in this view",onClose:()=>t(null),children:[
n("dl",{class:"keys",children:e.map(o=>n("div",{children:[n("dt",{children:n("kbd",{children:o.getAttribute("aria-keyshortcuts")})}),n("dd",{children:o.getAttribute("aria-label")??o.textContent})]}))}),
n("footer",{children:[n("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),n("button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}var sl,ar,$s=v(
()=>{"use strict";L();Z();ve();y();sl="textarea, input:not([type=range], [type=checkbox])",ar=null});function Ne(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var Pn=v(()=>{"use strict"});function ll(e,t){let{properties:o}=e;if(!o?.bus)return e;let r=o.channel?t.channel:Ft.value[1],s=Q.value?.find(({name:a})=>a===r);if(!s)return e;let i=new Set([...Nt(s),t.bus??[]].flat());return{...e,
properties:{...o,bus:{...o.bus,enum:[...i],verbatim:!0}}}}var cl=v(()=>{"use strict";Z();ee();Bt()});async function Rn(){ul.abort();let{signal:e}=ul=new AbortController;Ds=1/0;try{let t=await Cn(h("get","/v1/media",{query:{limit:500}}),e,o=>{Fe.value.isWhole||(Fe.value={files:o,isWhole:!1})});Fe.value=
{files:t,isWhole:!0}}catch(t){if(e.aborted)return;Fe.value={...Fe.value,error:V.from(t).message}}Ds=performance.now()+Math.max(Cd,Fe.value.files.length*kd)}function Ln(){te(()=>{let e=()=>{!document.hidden&&
performance.now()>=Ds&&Rn()};e();let t=setInterval(e,500);return()=>clearInterval(t)},[])}var Cd,kd,Fe,cr,ul,Ds,ln=v(()=>{"use strict";Be();L();N();se();Cd=3e3,kd=6,Fe=U({files:[],isWhole:!1}),cr=dt(()=>new Map(
Fe.value.files.map(e=>[e.path,e]))),ul=new AbortController,Ds=0});function ut(e){return e.normalize("NFKD").replace(/[\u0300-\u036f]/g,"").toLowerCase().toUpperCase()}function $n(e){return ut(e).split(/\s+/).filter(Boolean)}var mo=v(()=>{"use strict"});function ur(e,t=""){if(!e.trim())return;let o=e.trim().replace("\u2212","-");return t&&o.toLowerCase().endsWith(t.toLowerCase())&&(o=o.slice(0,-t.length).trim()),/^-?[1-9]\d{0,2}((,\d{3}){2,}|(\s\d{3})+)$/.
test(o)&&(o=o.replace(/[,\s]/g,"")),/^[-+]?[1-9]\d{0,2},\d{3}$/.test(o)||(o=o.replace(",",".")),o&&Number.isFinite(Number(o))?Number(o):e}function pl(e){let t=/^([-−])?(?:(\d+):(?=[0-5]\d:))?(\d+):([0-5]\d(?:[.,]\d+)?)$/.
exec(e.trim());if(!t)return ur(e,"s");let[,o,r=0,s,i=""]=t;return(o?-1:1)*(Number(r)*3600+Number(s)*60+Number(i.replace(",",".")))}function dl(e){let[,t="",o=""]=/^(.*?)([kmg]?)(?:bit\/s|bit|b\/s|bps)?$/i.
exec(e.trim())??[],r=ur(t);return typeof r!="number"?e.trim()?e:void 0:Math.round(r*1e3**["","k","m","g"].indexOf(o.toLowerCase()))}function ml(e){let[,t,o,r=0,s]=/^(\d\d?)(?::(\d\d)(?::(\d\d))?)?\s*(?:([ap])m)?$/i.
exec(e.trim())??[];return(s?Number(t)<=12:o)?[s?Number(t)%12+(s.toLowerCase()==="p"?12:0):t,o??0,r].map(a=>Ed(Number(a))).join(":"):e.trim()||void 0}function fl(e){return Ms(e.replace(/(?<=\d),(?=\d)/,
"."))}function hl(e){return e.trim().replace(/^(?=([\da-f]{2}){3,4}$)/i,"#")||void 0}function Ms(e){try{return JSON.parse(e)}catch{return e.trim()||void 0}}var Ed,gl=v(()=>{"use strict";Ed=e=>String(e).
padStart(2,"0")});function Oe(e,t){let o={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[s,i]=[e[r]??null,t[r]??null];JSON.stringify(s)!==JSON.stringify(i)&&(o[r]=Ne(s)&&Ne(i)&&s.type===i.type?Oe(s,
i):i)}return o}function xe(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function Dn(e,t){return e?`${e}.${t}`:t}function yt(e,t){return t===
""||e===t||e.startsWith(`${t}.`)||e.startsWith(`${t}[`)}var Ye=v(()=>{"use strict";Pn()});function Is({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"aria-describedby":`${e}-fault`}:{id:e}}function At(e){let{id:t,schema:o,value:r,onChange:s,parse:i,suggest:a,lines:l}=e,[c,p]=b(null),
u=eo(Ns),m=()=>{u&&c!==null&&s(i(c)),p(null)},f=c??xe(r),d={...Is(e),value:f,placeholder:xe(o.default),autocomplete:"off",spellcheck:!1,onBlur:({currentTarget:g})=>queueMicrotask(()=>g.isConnected&&g.
matches(":enabled")&&g!==document.activeElement&&m()),onInput:({currentTarget:g})=>{p(g.value),u||s(i(g.value))},onKeyDown:({key:g})=>{g==="Escape"&&p(null),g==="Enter"&&!l&&m()}};return l?n("textarea",
{...d,rows:l}):e.type?n("input",{...d,type:e.type,step:1}):o.format==="password"?n("input",{...d,type:"password"}):a?n(k,{children:[n("input",{...d,type:"text",list:`${t}-list`}),n("datalist",{id:`${t}\
-list`,children:a(f).map(g=>n("option",{value:g,label:g.normalize()}))})]}):n("input",{...d,type:"text"})}function Td(e){Ln();let{files:t}=Fe.value;return n(At,{...e,parse:s=>cr.value.has(s)?s:e.parse(
s),suggest:s=>t.filter(({path:i})=>ut(i).includes(ut(s))).slice(0,xd).map(({path:i})=>i)})}function Ad(e){let t=xe(e.value??e.schema.default);return n(k,{children:[n("input",{type:"color","aria-label":"\
Pick",value:/^#[0-9a-f]{6}/i.exec(t)?.[0]??"#000000",onChange:({currentTarget:o})=>e.onChange(o.value+t.slice(7))}),n(At,{...e})]})}function pr(e){let{schema:t,value:o,options:r,onChange:s}=e,i=r.indexOf(
o??t.default),a=l=>l===!0?"Yes":l===!1?"No":t.verbatim?xe(l):F(xe(l));return n("select",{...Is(e),value:i,onChange:({currentTarget:l})=>s(r[Number(l.value)]),children:[(t.nullable||i<0)&&n("option",{value:-1,
children:t.discriminator?t.nullable?"None":"Choose\u2026":"Default"}),r.map((l,c)=>n("option",{value:c,children:a(l)}))]})}function Pd(e){let t=xe(e.value);return n(At,{...e,type:"datetime-local",value:t&&
`${Ce(t)}T${we(t)}`,parse:o=>Date.parse(o)?new Date(o).toISOString():void 0})}function Rd(e){let t=Ne(e.value)?or(e.value):e.value;return n(At,{...e,value:t,parse:fl,suggest:()=>Od})}function Ld(e){let{
unit:t}=kn(e.name);return n(At,{...e,parse:t==="s"?pl:t==="bit/s"?dl:r=>ur(r,t)})}function yl(e){let{name:t,schema:o,value:r,onChange:s}=e,i=eo(fo);if(Array.isArray(o.enum))return n(pr,{...e,options:o.
enum});if(o.type==="boolean"&&o.nullable)return n(pr,{...e,options:[!0,!1]});if(o.type==="boolean"){let p=(r??o.default)===!0;return n("input",{...Is(e),type:"checkbox",checked:p,onChange:()=>s(!p)})}
if(o.type==="number"||o.type==="integer")return n(Ld,{...e});if(t==="format"&&o.oneOf)return n(Rd,{...e});if(o.type!=="string")return n(At,{...e,parse:Ms,lines:t==="data"?4:void 0});if(o.format==="dat\
e-time")return n(Pd,{...e});if(/^(start_|last_)?time$/.test(t)&&!i)return n(At,{...e,parse:ml});let a=p=>p||o.default!==void 0?p:void 0,l=p=>a(p.trim()),c=xe(o.gddType);return c.includes("color")||xe(
o.pattern).startsWith("^#")?n(Ad,{...e,parse:hl}):/(^|_)path$/.test(t)||c.startsWith("file-path")?n(Td,{...e,parse:l}):t==="text"||c==="multi-line"?n(At,{...e,parse:a,lines:3}):n(At,{...e,parse:i?a:l})}
var Od,xd,Ns,fo,dr=v(()=>{"use strict";Zt();L();ln();Pn();mo();X();gl();Ye();y();Od=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],xd=30,Ns=
gs(!1),fo=gs(!1)});function Dd(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="string"?"":0)}function Bs({name:e,schema:t}){return xe(t.title)||
F(kn(e).stem)}function Md(e,t){return e.replace(/`.*?`|".*?"|(?<= )\w+_\w+(?![^\s,;])/g,o=>t.includes(o)?F(kn(o).stem):o)}function Js({of:e,id:t}){let o=({detail:i})=>t?i.replace(/^[\w.[\]]+: (.)/,(a,l)=>l.
toUpperCase()):i,[r,s]=[e.filter(({isHint:i})=>!i),e.find(({isHint:i})=>i)];return n(k,{children:[n(Y,{id:t,isRevealed:t!==void 0,children:r.map(o).join(" ")}),s&&n("p",{class:"hint caution",role:"sta\
tus",children:s.detail})]})}function Xs({children:e,...t}){let[o,{unit:r}]=[qo(),kn(t.name)];return n("div",{class:"field",title:xe(t.schema.description).replaceAll("`",""),children:[n("label",{for:o,
children:Bs(t)}),n("div",{class:"control",children:[e(o),r&&n("span",{class:"unit",children:r})]}),n(Js,{of:t.faults,id:`${o}-fault`})]})}function vt({label:e,faults:t,open:o=!1,children:r}){let[s,i]=b(
o);return te(()=>{t.length>0&&i(!0)},[t.length]),n("details",{class:"fold",open:s,onToggle:({currentTarget:a})=>i(a.open),children:[n("summary",{children:e}),s&&n("div",{role:"group","aria-label":e,children:r})]})}
function Nd(e){let{mapping:t}=e.schema.discriminator,o=Ne(e.value)?xe(e.value.type):void 0,r=o&&t[o],s=_e({$ref:r},a=>a!=="type"&&a!=="items"),i=a=>e.onChange(a?{type:a}:void 0);return n(k,{children:[
n(Xs,{...e,faults:r?[]:e.faults,children:a=>n(pr,{...e,id:a,value:o,options:Object.keys(t),onChange:i})}),r&&n("div",{class:"nested",children:n(at,{...e,schema:s,value:e.value})},o)]})}function Id(e){
let{value:t,onChange:o,faults:r}=e;return n(k,{children:[n(Xs,{...e,faults:Ne(t)?[]:r,children:s=>n("input",{id:s,type:"checkbox",checked:Ne(t),onChange:()=>o(t?void 0:{})})}),Ne(t)&&n("div",{class:"n\
ested",children:n(at,{...e,value:t})})]})}function Fd(e){let{path:t,faults:o,onChange:r}=e,[s,i]=[re(e.schema.items),Array.isArray(e.value)?e.value:[]],a=o.filter(l=>!i.some((c,p)=>yt(l.field,`${t}[${p}\
]`)));return n(vt,{label:Bs(e),faults:o,open:i.length>0&&i.length<vl,children:[i.map((l,c)=>n("div",{class:"entry",children:[n("div",{class:"grow",children:n(Fs,{name:String(c+1),schema:s,value:l,onChange:p=>r(
i.with(c,p??null)),path:`${t}[${c}]`,faults:o.filter(p=>yt(p.field,`${t}[${c}]`))})}),n("button",{type:"button",class:"quiet","aria-label":`Remove ${c+1}`,onClick:()=>r(i.length>1||!e.schema.nullable?
i.toSpliced(c,1):void 0),children:"\xD7"})]})),n("button",{type:"button",onClick:()=>r([...i,Dd(s)]),children:"Add"}),n(Js,{of:a})]})}function Fs(e){let{name:t,schema:o,value:r,faults:s}=e;return o.discriminator?.
mapping?n(Nd,{...e}):o.properties&&o.nullable?n(Id,{...e}):o.type==="array"&&Ne(o.items)&&t!=="audio_matrix"?n(Fd,{...e}):o.properties?n(vt,{label:Bs(e),faults:s,open:t==="rect"||/^\d+$/.test(t),children:n(
at,{...e,value:Ne(r)?r:{}})}):n(Xs,{...e,children:i=>n(yl,{...e,id:i,isInvalid:s.some(({isHint:a})=>!a)})})}function at({schema:e,value:t,onChange:o,path:r,faults:s,unfolded:i}){let{properties:a={},required:l}=eo(
fo)?re(e):ll(re(e),t),c=s.map(d=>({...d,detail:Md(d.detail,Object.keys(a))})),p=Object.entries(a).map(([d,g])=>{let _=Dn(r,d);return{name:d,schema:re(Ne(g)?g:{}),value:t[d],onChange:S=>o({...t,[d]:S}),
path:_,faults:c.filter(({field:S})=>yt(S,_))}}),u=({name:d})=>i||p.length<=vl||$d.has(d)||!!l?.includes(d),m=p.filter(d=>!u(d)),f=c.filter(d=>!p.some(g=>g.faults.includes(d)));return n(k,{children:[p.
filter(u).map(d=>n(Fs,{...d},d.name)),m.length>0&&n(vt,{label:"More",faults:m.flatMap(({faults:d})=>d),children:m.map(d=>n(Fs,{...d},d.name))}),n(Js,{of:f})]})}var $d,vl,Xt=v(()=>{"use strict";L();be();
Pn();B();X();cl();dr();Ye();y();$d=new Set("name format title start source duration_s path url fallback loop in_s out_s text value size_px color video audio codec bitrate mode time_zone date start_tim\
e tracks watch resume whole_items layer bus delay_s low_latency upload_url".split(" ")),vl=6});function Bd(e){let t=o=>Array.isArray(e[o])?e[o].length:0;if(e.type==="difference"&&Ut(e.plate_path)===Ut(e.plate_layer))return[["plate_path","plate_layer"],bl];if(e.type==="html"&&Ut(e.path)===Ut(e.url))
return[["path","url"],bl];if(e.type==="file"&&Ut(e.path)&&Ut(e.url))return[["path"],"This is needed, or a URL."];if(e.type==="gradient"){if(t("colors")<2)return[["colors"],"Two colors are needed."];if(e.
stops&&t("stops")!==t("colors"))return[["colors","stops"],"Each color needs a stop."]}}function cn(e,t,o){let{discriminator:r,items:s,properties:i={},required:a=[]}=re(e);if(Array.isArray(t)&&s)return t.
flatMap((p,u)=>Ut(p)&&!re(s).nullable?Us(`${o}[${u}]`):cn(s,p,`${o}[${u}]`));if(!Ne(t))return[];if(r)return cn({$ref:r.mapping[xe(t.type)]},t,o);let[l=[],c]=Bd(t)??[];return Object.entries(i).flatMap(
([p,u])=>{let m=Dn(o,p),f=a.includes(p)&&Ut(t[p])?[Us(m)]:cn(u,t[p],m);return f.length===0&&l.includes(p)?Us(m,c):f})}function Sl(e,t,o){let r=cn(t,o,"");return e.flatMap(s=>{let i=r.filter(({field:a})=>yt(
a,s.field));return i.length>0?i:s})}var bl,Ut,Us,Hs=v(()=>{"use strict";be();Pn();Ye();bl="One of these two is needed, and not both.",Ut=e=>e==null||e==="";Us=(e,t="This is needed.")=>({field:e,detail:t})});function J(e){let[t]=b(e.initial),[o,r]=b(t),[s,i]=b([]),[a,l]=b(!1);async function c(){let p=e.check?.(o)??[];if(i(p),p.length>0)return;l(!0);let u=await ge(e.call(o,t),e.onReply);if(l(!1),u){let m=u.
status===422?Sl(u.faults,e.schema,o):u.faults;return i(m.map(f=>({detail:e.reword?.(f.detail)??f.detail,field:e.fieldOf?.(f,u.status)??f.field})))}e.onClose(),e.onDone?.(o)}return n(Jt,{title:e.title,
onClose:e.onClose,children:n("form",{onSubmit:p=>{p.preventDefault(),c()},children:[n("div",{class:"body",children:[e.hint&&n("p",{class:"dim",children:e.hint}),n(at,{schema:e.schema,value:o,onChange:p=>r(
e.adjust?.(p,o)??p),path:"",faults:s,unfolded:e.unfolded}),n(Y,{children:de.value&&"No connection to the server."})]}),n(Ws,{...e,call:()=>e.call(o,t),disabled:a})]})})}function Ws({submit:e,call:t,disabled:o,
onClose:r}){return n("footer",{children:[n(An,{call:t}),n("span",{class:"grow"}),n("button",{type:"button",onClick:r,children:"Cancel"}),n("button",{type:"submit",class:"primary",disabled:o||de.value!==
null,children:e})]})}function Ze({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 to 64 letters, digits, - and _."}]}function Mn({layer:e}){return Number.isInteger(e)&&
Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Se=v(()=>{"use strict";L();Z();Tt();ve();oe();B();Xt();Hs();y()});var wl,_l=v(()=>{wl=`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Lower third</title>
<script name="graphics-data-definition" type="application/json+gdd">
{
  "title": "Lower third",
  "description": "A name and a role. A CasparCG template.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "title": "Name", "default": "Ada Lovelace", "maxLength": 60 },
    "role": { "type": "string", "title": "Role", "default": "Mathematician", "maxLength": 90 },
    "accent": { "type": "string", "title": "Accent", "default": "#ff9628", "gddType": "color-rrggbb", "pattern": "^#[0-9a-fA-F]{6}$" }
  }
}
<\/script>
<style>
  html { font: 1vh Inter, "DejaVu Sans", sans-serif; --ease: cubic-bezier(.2, .8, .2, 1); }
  body { margin: 0; overflow: hidden; }
  main { position: absolute; left: 5vw; bottom: 9vh; max-width: 90vw; display: grid; justify-items: start; grid-template-columns: 1.1rem auto; }
  #bar { grid-row: span 2; width: 100%; background: var(--accent, #ff9628); scale: 1 0; transition: scale .25s .35s var(--ease); }
  p { margin: 0; white-space: nowrap; clip-path: inset(0 100% 0 0); transition: clip-path .4s cubic-bezier(.6, 0, .8, .4); }
  p:empty { display: none; }
  #name { padding: 1.3rem 3.4rem 1.3rem 2.6rem; font-size: 4.6rem; font-weight: 700; color: #fff; background: linear-gradient(90deg, #0c1024f5, #182044f0); }
  #role { padding: .9rem 2.6rem; font-size: 2.6rem; color: #0c1024; background: #f4f6fbf5; }
  .on #bar { scale: 1 1; transition-delay: 0s; }
  .on p { clip-path: inset(0); transition: clip-path .6s .12s var(--ease); }
  .on #role { transition-delay: .26s; }
</style>
<main><div id="bar"></div><p id="name"></p><p id="role"></p></main>
<script>
  function update(text) {
    const data = JSON.parse(text);
    for (const id of ["name", "role"]) if (id in data) document.getElementById(id).textContent = data[id];
    if (data.accent) document.body.style.setProperty("--accent", data.accent);
  }
  function play() { document.body.classList.add("on"); }
  function stop() { document.body.classList.remove("on"); }
<\/script>
</html>
`});function ho(e,t,o){let r={source:kt(o),transition:un.value};return h("put",`${T}/next`,{channel:e.name,layer:t},r)}function mr(e,t,o){let[r,s,i]=[e.layers[t],{channel:e.name,layer:t},kt(o)];return r&&
Ve(e,r)?h("post",`${pe}/events`,s,{source:i}):r?.source?.type==="playlist"&&!En(r)?h("post",`${T}/items`,s,i):ho(e,t,o)}function fr(e,t){let o=e.layers[t]?.next;return o?{...o,status:void 0}:void 0}function Nn(e,t){
let[o,r,s]=[{channel:e.name,layer:t},fr(e,t),{source:null}];if(!r?.auto)return h("patch",T,o,s);let i=[{method:"PUT",path:`layers/${t}/next`,body:{...r,auto:!1}},{method:"PATCH",path:`layers/${t}`,body:s}];
return h("post",`${$}/batches`,o,{requests:i})}function hr({channel:e,layer:t,onClose:o,onDone:r}){let{properties:s}=_e(q("Cue"),i=>["source","transition","auto"].includes(i));return n(J,{title:"Cue a\
 source",hint:"It waits in preview until you take it. With Auto it takes itself: when the layer's clip ends, or at once if none plays.",schema:{properties:{layer:{type:"integer"},...s}},initial:{layer:t,
...fr(e,t)??{source:{type:"file",path:""},transition:un.value}},submit:"Cue",check:Mn,call:({layer:i,...a})=>h("put",`${T}/next`,{channel:e.name,layer:i},a),onClose:o,onDone:({layer:i})=>r?.(i)})}var un,
Ht=v(()=>{"use strict";Be();N();_n();be();Se();ee();y();un=U({type:"cut"})});function js(e,t){let o=Xd(`${e}/${t}`);return[o.value,r=>o.value={...o.peek(),...r(o.peek())}]}var qs,Xd,Gs=v(()=>{"use strict";Z();qs=rt(null),Xd=rt({edits:{},shown:{},payloads:{}})});function Ud(e,{path:t}){let o=a=>a?.type==="html"&&(a.path===t||[`${t}?`,`${t}#`].some(l=>a.path?.startsWith(l))),[r,s]=[ir(e),e.next?.source];if(!o(r))return o(s)?{layer:e.number,page:s,state:"cued"}:
void 0;let i=e.status.state==="failed"?"failed":r.playing===!1?"stopped":"on_air";return{layer:e.number,page:r,state:i}}function gr(e,t){return Object.values(e.layers).flatMap(r=>Ud(r,t)??[]).sort((r,s)=>+(s.
state==="on_air")-+(r.state==="on_air"))}function Cl(e,t){let o=e.find(({layer:a})=>a===t?.layer),r=({layer:a,state:l})=>!t?.known.some(c=>c.layer===a&&(c.state==="on_air"||l!=="on_air")),s=e.find(a=>a!==
o&&r(a));return(!o||o.state!=="on_air"&&s?.state==="on_air")&&s?s.layer:t?.layer}var Ks=v(()=>{"use strict";ee()});function kl(e){return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,o])=>[t,o?.default]))}function Wd({state:e,page:t},{kind:o,steps:r}){return e!=="on_air"||o!=="ograf"||r===0||r===1?F(
e):`On air, step ${(t.step??0)+1}${r&&r>1?` of ${r}`:""}`}function qd(e,t,{path:o},r,s){let i=(c,p)=>({method:"POST",path:`layers/${t.layer}/${c}`,body:p});if(r){let c=r.state==="cued"?[i("next/graphi\
c/update",{data:s}),i("next/graphic/play"),i("take")]:[i("graphic/update",{data:s}),i("graphic/play")];return h("post",`${$}/batches`,t,{requests:c})}let a={type:"html",path:o,data:s};return e.layers[t.
layer]?.status.state==="empty"&&!e.layers[t.layer]?.source?h("patch",T,t,{source:a}):h("put",T,t,{source:a})}function jd({at:e,template:t,action:o,disabled:r}){let[s,i]=[o.schema??{},o.name||o.id],[a,
l]=js(e.channel,t.path),[c,p]=uo(i),u={...kl(s),...a.payloads[o.id]};return n("div",{class:"custom",children:[n(at,{schema:s,value:u,onChange:f=>l(({payloads:d})=>({payloads:{...d,[o.id]:f}})),path:"a\
rgs[0]",faults:c,unfolded:!0}),n(O,{call:h("post",`${T}/graphic/invoke`,e,{name:o.id,args:[u]}),disabled:r,onReply:f=>p(f?.faults??[]),children:i})]})}function El({channel:e,template:t}){let[{edits:o,
shown:r,aim:s},i]=js(e.name,t.path),[a,l]=uo(yr(t)),[c,p]=b(null),u=gr(e,t),m=Cl(u,s)??Ke(e),[f,d]=[{channel:e.name,layer:m},e.layers[m]],g=c===null?u.find(G=>G.layer===m):void 0,[_,S]=[g?.state==="cu\
ed",g!==void 0&&g.state!=="cued"],E=G=>i(()=>({aim:{layer:G,known:u}})),C=Ne(t.schema?.properties),A=C?t.schema:{properties:{data:{description:"JSON, or a template's XML."}}},R=g&&(C?Ne(g.page.data)?g.
page.data:{}:{data:g.page.data}),ne={...kl(A),...R??r,...o},ke=C?ne:ne.data??{};he(()=>{R&&(i(()=>({shown:R})),m!==s?.layer&&E(m))},[JSON.stringify(R),m]);let Ue=d?.source?.type==="html"&&!Ve(e,d),Te=!S&&
c===null&&d&&d.status.state!=="empty",tt=u.filter(G=>G!==g&&G.state==="on_air").map(({layer:G})=>G),Ae=G=>l(G?.faults.map(pt=>({...pt,field:pt.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),He=G=>{Ae(G),
G||i(pt=>({shown:ne,edits:pt.edits===o?{}:pt.edits}))};function x(G){let pt=Object.entries(G).filter(([vn,ss])=>ss!==ne[vn]).map(([vn,ss])=>[vn,ss??Hd(A.properties?.[vn])]);i(({edits:vn})=>({edits:{...vn,
...Object.fromEntries(pt)}}))}function j(G){let pt=/^\s*\d{1,9}\s*$/.test(G);p(pt?null:G),pt&&E(Number(G))}return n("section",{class:"panel","aria-label":"Template",children:[n("header",{children:[n("\
h2",{class:"grow",children:n(w,{children:yr(t)})}),g&&n(P,{tone:Vs[g.state],children:Wd(g,t)}),n("label",{class:"line dim",children:["Layer",n("input",{class:"short",type:"text",inputMode:"numeric",value:c??
m,onInput:({currentTarget:G})=>j(G.value)})]})]}),n("div",{class:"line padded wraps",children:[n(O,{class:"take",call:qd(e,f,t,g,ke),confirm:Te,disabled:c!==null,shortcut:"T",onReply:He,children:"Play"}),
n(O,{call:h("post",_?`${T}/next/graphic/update`:`${T}/graphic/update`,f,{data:ke}),disabled:!g,shortcut:"U",onReply:He,children:"Update"}),n(O,{call:h("post",`${T}/graphic/next`,f),disabled:!S,shortcut:"\
N",onReply:Ae,children:"Next"}),n(O,{call:h("post",`${T}/graphic/stop`,f),disabled:!S,shortcut:"X",onReply:Ae,children:"Stop"}),n("span",{class:"grow"}),n(O,{class:"danger",call:Ue?Nn(e,m):h("post",`${T}\
/graphic/remove`,f),confirm:!0,disabled:!S,onReply:Ae,children:"Off air"})]}),n("div",{class:"scrolls padded roomy",children:[t.description&&n("p",{class:"dim",children:t.description}),Te&&n("p",{class:"\
caution",children:["Play would replace ",ze(e,d),", which is on this layer, and reset its placing."]}),tt.length>0&&n("p",{class:"caution",children:["It is on air on layer ",tt.join(" and "),"."]}),n(
Y,{children:c===null?null:"A layer is a whole number from 0."}),n(Y,{children:t.error??(S?d?.status.error??d?.status.page?.console_errors.at(-1):null)}),n(fo,{value:!0,children:[n(at,{schema:A,value:ne,
onChange:x,path:"",faults:a,unfolded:!0}),t.actions.map(G=>n(jd,{at:f,template:t,action:G,disabled:!S},G.id))]})]})]})}var Vs,yr,Hd,Ol=v(()=>{"use strict";L();N();Pn();Xt();dr();ee();fe();oe();B();X();
Ht();Gs();Ks();y();Vs={on_air:"air",cued:"cued",stopped:"plain",failed:"fault"},yr=e=>e.name||qe(e.path);Hd=e=>e?.type==="string"?"":e?.default});function Vd(e,t,o){let r=e.createBuffer(2,o,pn),s=new DataView(t.buffer);for(let i of[0,1]){let a=r.getChannelData(i);for(let l=0;l<o;l++)a[l]=s.getInt16(l*zs+i*2,!0)/32768}return r}async function zd(e,t,o){
let r=(await We(e,{signal:o})).body.getReader(),[s,i,a]=[new Uint8Array,Gd,0];for(let l=await r.read();!l.done;l=await r.read()){let c=l.value.subarray(i);i=Math.max(0,i-l.value.length);let p=new Uint8Array(
s.length+c.length);p.set(s),p.set(c,s.length);let u=Math.floor(p.length/zs);s=p.slice(u*zs);let m=Math.round(t.currentTime*pn);if(a<=m&&(a=m+Tl*pn),u===0||a>m+Kd*pn)continue;let f=new AudioBufferSourceNode(
t,{buffer:Vd(t,p,u)});f.connect(t.destination),f.start(a/pn),Al=(a-m)/pn+(t.outputLatency||0),a+=u}}async function Rl(e,t,{onError:o,onDisplaced:r}){xl.postMessage(null),xl.addEventListener("message",
r,{signal:t});let s=new AudioContext({sampleRate:pn});for(t.onabort=()=>{s.close()};!t.aborted;await lt(1e3))await zd(e,s,t).catch(o)}var pn,Gd,zs,Tl,Kd,xl,Al,Pl,Ys=v(()=>{"use strict";se();pn=48e3,Gd=
44,zs=4,Tl=.15,Kd=.45,xl=new BroadcastChannel("lamina.listening"),Al=Tl,Pl=()=>Al*1e3});function vr(e,t){te(()=>{if(!e)return;let o=new AbortController;return Rl(e,o.signal,{onError:r=>V.from(r).isPassing||z(V.from(r)),onDisplaced:t}),()=>o.abort()},[e?.path])}var Zs=v(()=>{"use strict";
L();se();Ys();oe()});function Yd(e){let t=e.headers.get("Link")??"",o=/<([^>]+)>; rel="ice-server"(?:; username="([^"]*)"; credential="([^"]*)")?/g;return[...t.matchAll(o)].map(([,r,s,i])=>({urls:r,username:s,credential:i}))}
async function Zd(e){let t=0;return(await e.getStats()).forEach(o=>{o.type==="inbound-rtp"&&(t+=o.bytesReceived??0)}),t}async function Ll(e,{post:t,hangUp:o,onReceiving:r,signal:s}){let i=null,a=()=>{
i&&o(i),i=null,e.close()},l=new AbortController;s.addEventListener("abort",a,{signal:l.signal}),addEventListener("pagehide",a,{signal:l.signal});try{let c=await e.createOffer(),p=await t(c.sdp);i=p.headers.
get("Location"),e.setConfiguration({...e.getConfiguration(),iceServers:Yd(p)}),await e.setLocalDescription({type:"offer",sdp:c.sdp.replace("useinbandfec=1","$&;stereo=1")}),await e.setRemoteDescription(
{type:"answer",sdp:await p.text()});let[u,m]=[0,performance.now()+8e3];for(;e.signalingState!=="closed";){let f=await Zd(e);if(f>u)u===0&&r(),[u,m]=[f,performance.now()+3e3];else if(performance.now()>
m)break;await new Promise(d=>setTimeout(d,500))}return u>0}finally{l.abort(),a()}}var $l=v(()=>{"use strict"});function Dl(e,t){let[o,r]=b(null);return te(()=>{if(!e)return;let s=new AbortController,i=h("post",`${$}/whep`,{channel:e,query:{height:t}});async function a(){let l=new RTCPeerConnection({bundlePolicy:"\
max-bundle"}),c=["video","audio"].map(p=>l.addTransceiver(p,{direction:"recvonly"}).receiver.track);return Ll(l,{post:p=>We({...i,headers:{"Content-Type":"application/sdp"}},{body:p}),hangUp:p=>{We({method:"\
DELETE",path:p},{keepalive:!0}).catch(()=>{})},onReceiving:()=>s.signal.aborted||r(new MediaStream(c)),signal:s.signal})}return(async()=>{for(;!s.signal.aborted;){let l=document.hidden||await a().catch(
()=>!1);s.signal.aborted||r(null),await lt(Qd[l?0:1])}})(),()=>{s.abort(),r(null)}},[e,t]),o}var Qd,Ml=v(()=>{"use strict";L();N();se();$l();Qd=[500,3e4]});async function ei(e,t){let o=await We({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await o.blob())}async function Il(e,t){Qs>0?Qs--:await new Promise(o=>Nl.push(o));try{return await ei(
e,t)}finally{let o=Nl.shift();o?o():Qs++}}var Qs,Nl,Fl=v(()=>{"use strict";se();Qs=2,Nl=[]});function Qe({path:e,label:t,rate:o,urgent:r,delayMs:s,placeholder:i,children:a}){let l=ce(null),[c,p]=b(null);te(()=>{if(!e)return;let[m,f]=[l.current,new AbortController],[d,g]=[!1,0],_=new IntersectionObserver(
C=>d=C.at(-1).isIntersecting);_.observe(m);let S=C=>{f.signal.aborted||(m.width!==C.width&&(m.width=C.width),m.height!==C.height&&(m.height=C.height),m.getContext("2d",{alpha:!1}).drawImage(C,0,0),p(e)),
C.close()},E=async()=>{if(!d||document.hidden||de.value)return 100;let C=performance.now();try{let A=await(r?ei:Il)(e,f.signal);return g=Math.max(g+1,performance.now()+(s?.()??0)),setTimeout(S,g-performance.
now(),A),o?C+1e3/o-performance.now():null}catch(A){return f.signal.aborted||p(null),o||V.from(A).isPassing?500:null}};return(async()=>{for(let C=30;C!==null&&!f.signal.aborted;C=await E())await lt(C)})(),
()=>{f.abort(),_.disconnect()}},[e,o,r,s]);let u=!!e&&c===e;return n("div",{class:"picture",children:[n("canvas",{ref:l,role:"img","aria-label":t,class:u?"":"blank",width:16,height:9}),!u&&i&&n("span",
{class:"placeholder",children:i}),a]})}var Wt=v(()=>{"use strict";L();se();Z();Fl();y()});function dn({state:e,feed:t}){return!!t?.waiting_for_caller&&(e==="connecting"||e==="lost")}function go(e){return dn(e)?void 0:e.error??void 0}function Jl({feed:e}){return e?.showing_fallback?"fallbac\
k":e?.using_backup?"backup":void 0}function ti({status:e}){return dn(e)?n(P,{tone:"plain",children:"Waiting for a caller"}):n(P,{tone:e.error?"fault":Bl[e.state],title:e.error,children:e.state==="play\
ing"?"Fault":F(e.state)})}function Xl({channel:e,layer:t}){if(t.hide_in_breaks&&e.status.schedule?.in_break&&t.status.state==="playing")return n(P,{tone:"plain",children:"Off for the break"});let[{status:o},
r,s]=[t,Jl(t.status),ir(t)?.playing===!1];return n(k,{children:[o.state!=="playing"?n(ti,{status:o}):!r&&n(P,{tone:s?"plain":"air",children:s?"Stopped":"On air"}),r&&n(P,{tone:"warning",children:[F(r),
" on air"]})]})}function qt({output:{name:e,status:t},named:o}){let r=t.waiting_for_caller?"waiting":t.state,s=t.error??t.push?.error,i=t.waiting_for_caller?"Waiting for a caller":s??F(r),a=r==="waiti\
ng"?"plain":r==="running"&&s?"warning":em[r],l=o?`${e}: ${i}`:i;return n(P,{tone:a,title:l,children:[o?n(w,{title:l,children:e}):F(r),o&&r!=="running"&&n(k,{children:["\xA0",r]})]})}function om({layer:{
number:e,status:t}}){let[o,r]=[Bl[t.state]==="fault"&&!dn(t),Jl(t)];if(!o&&!r&&!dn(t))return null;let s=o?` ${t.state}`:dn(t)?" waiting":"";return n(P,{tone:o?"fault":r?"warning":"plain",title:go(t),children:[
"Layer ",e,s,r&&`: ${r} on air`]})}function br({channel:e}){let{alarms:t,error:o,late_frames:r,schedule:s}=e.status;return n(k,{children:[o&&n(P,{tone:"fault",title:o,children:"Fault"}),t.map(i=>n(P,{
tone:"fault",...tm[i],children:F(i)})),Me(e).map(i=>n(om,{layer:i})),s&&s.mode!=="auto"&&n(P,{tone:"warning",children:F(s.mode)}),s?.in_break&&n(P,{tone:"plain",children:"In a break"}),r>0&&n(P,{tone:"\
plain",children:ae(r,"late frame")}),e.clock==="manual"&&n(P,{tone:"plain",children:"Manual clock"})]})}function mn({channel:e,layer:t}){let[o,r]=[It(e,t),xn(t)],s=r?.type==="file"&&r.loop&&!Ve(e,t),i=o&&
o.left<=nm&&!s&&t.status.state==="playing";return n("span",{class:i?"figure left ending":"figure left",title:o?"Time left":void 0,children:[s&&n("small",{children:"LOOP "}),o&&`\u2212${ie(Math.ceil(o.
left))}`]})}var Bl,em,tm,nm,jt=v(()=>{"use strict";ee();B();X();y();Bl={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},em={running:"good",
connecting:"warning",failed:"fault",standby:"plain",disabled:"plain"},tm={missing_media:{tone:"fault",title:"A file that is due within two hours cannot be played"},stand_in:{tone:"fault",title:"Filler\
 is on air in place of an event"},schedule_ending:{tone:"warning",title:"The schedule runs out within a day"}},nm=10});function Ul(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:o,width:r})=>[o,o+r])],[...t,...e.flatMap(({y:o,height:r})=>[o,o+r])]]}function rm(e,t,o){let r=e.flatMap(i=>t.map(a=>({shift:a-
i,guide:a}))),[s]=r.filter(({shift:i})=>Math.abs(i)<o).sort((i,a)=>Math.abs(i.shift)-Math.abs(a.shift));return s??{shift:0,guide:null}}function ni(e,t,o,r,s){let i=t[0]===0&&t[1]===0,a=(_,S,E)=>{let[C,
A]=[t[_],o[_]];if(!i&&C===0)return{start:S,size:E,guide:null};let R=i?[0,.5,1]:[C>0?1:0],{shift:ne,guide:ke}=rm(R.map(Ue=>S+E*Ue+A),r[_],s[_]);return i?{start:S+A+ne,size:E,guide:ke}:{start:S,size:E+C*
(A+ne),guide:ke}},[l,c]=[a(0,e.x,e.width),a(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[_,S,E]=l.guide===null&&c.guide!==null?[c,e.height,l]:[l,e.width,c],C=Math.max(_.size/S,.02/
Math.min(e.width,e.height));[l.size,c.size,E.guide]=[e.width*C,e.height*C,null]}let p=(_,S)=>_===0?S:Math.max(S,.02),[u,m]=[p(t[0],l.size),p(t[1],c.size)],f=t[0]<0?e.x+e.width-u:l.start,d=t[1]<0?e.y+e.
height-m:c.start,g=_=>Math.round(_*1e5)/1e5;return{rect:{x:g(f),y:g(d),width:g(u),height:g(m)},snapped:[l.guide,c.guide]}}var Hl=v(()=>{"use strict"});function _r(e){let t=za(e)/1.7777777777777777;return{width:bt(Math.min(1,t)),height:bt(Math.min(1,1/t))}}function wr(){return n(k,{children:[n("div",{class:"safe",style:{inset:bt(.035)}}),n("div",{class:"\
safe",style:{inset:bt(.05)}})]})}function um({layers:e,placing:t,layer:o,selected:r,select:s}){let[i,a]=Tn(Sr(o),E=>t(o.number,E)),[[l,c],p]=b([null,null]),u=ce(null);function m(E){if(E.button!==0)return;
s(o.number),E.currentTarget.setPointerCapture(E.pointerId);let C=ql[E.target.dataset.handle??""]??[0,0];u.current={from:i,grip:C,x:E.clientX,y:E.clientY,hasMoved:!1}}function f(E){if(!u.current)return;
let[C,A]=[E.clientX-u.current.x,E.clientY-u.current.y];if(!(u.current.hasMoved||=Math.hypot(C,A)>lm))return;let{width:R,height:ne}=E.currentTarget.parentElement.getBoundingClientRect(),ke=Ul(e.filter(
({number:tt})=>tt!==o.number).map(Sr)),Ue=E.altKey?0:am,Te=ni(u.current.from,u.current.grip,[C/R,A/ne],ke,[Ue/R,Ue/ne]);p(Te.snapped),a(Te.rect)}function d(){u.current=null,p([null,null])}function g(E){
E.key==="Escape"&&u.current&&(a(u.current.from),d());let[C,A]=[cm[E.key],E.shiftKey?10*Wl:Wl];!C||lr()||E.target.closest("input, select, dialog")||(E.preventDefault(),a(ni(i,[0,0],[C[0]*A,C[1]*A],[[],
[]],[0,0]).rect))}let[_,S]=[ce(null),o.number===r];return he(()=>{if(S)return addEventListener("keydown",g),()=>removeEventListener("keydown",g)}),he(()=>{S&&!lr()&&_.current.focus({preventScroll:!0})},
[S]),n(k,{children:[n("div",{ref:_,class:S?"box selected":"box",style:{left:bt(i.x),top:bt(i.y),width:bt(i.width),height:bt(i.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${o.number}`,onPointerDown:m,
onPointerMove:f,onLostPointerCapture:d,onFocus:()=>s(o.number),children:[n("span",{children:o.number}),S&&Object.keys(ql).map(E=>n("i",{"data-handle":E}))]}),l!==null&&n("div",{class:"guide",style:{left:bt(
l),insetBlock:0}}),c!==null&&n("div",{class:"guide",style:{top:bt(c),insetInline:0}})]})}function Cr(e){let t=e.layers.filter(r=>r.number===e.selected||jl(r)<1),o=r=>r.number!==e.selected?1:jl(r)<1?2:
0;return n(k,{children:t.map(r=>n("div",{class:"sheet",style:{zIndex:o(r)},children:n(um,{...e,layer:r})},r.number))})}var am,lm,Wl,ql,cm,bt,Sr,jl,oi=v(()=>{"use strict";L();ee();oe();$s();Hl();y();am=
6,lm=3,Wl=.001,ql={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],w:[-1,0]},cm={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},bt=e=>`${e*100}%`,Sr=e=>({x:0,y:0,width:1,
height:1,...e.rect}),jl=e=>Sr(e).width*Sr(e).height});function pm({channel:e,layer:t}){let o=t?It(e,t):null,[r,s]=Tn(o?.position??0,c=>h("post",`${T}/seek`,{channel:e.name,layer:t.number},{position_s:c})),[i,a]=b(null);te(()=>a(null),[de.value]);let l=t?.
status.state==="paused";return n("div",{class:"line",children:[n("span",{class:"figure dim",children:o?ie(Math.floor(i??r)):"\u2013:\u2013\u2013"}),n("input",{class:"grow",type:"range","aria-label":"P\
osition","aria-valuetext":ie(r),min:o?.from??0,max:o?.to??1,step:"any",value:i??r,disabled:!o||Ve(e,t),onInput:({currentTarget:c})=>(l?s:a)(c.valueAsNumber),onChange:()=>{i!==null&&s(i),a(null)},onBlur:()=>a(
null)}),n("span",{class:"figure dim",children:o?ie(o.to):"\u2013:\u2013\u2013"})]})}function dm({channel:e,layer:t}){let o={channel:e.name,layer:t?.number??0},[r,s]=[t?.source,t?.status.state==="pause\
d"],i=r?.type==="file"||r?.type==="playlist"?!!r.loop:void 0;return n(k,{children:[n(O,{class:"steady",call:h("post",s?`${T}/resume`:`${T}/pause`,o),shortcut:"P",disabled:!r||!s&&t?.status.state!=="pl\
aying",children:s?"Resume":"Pause"}),n(O,{call:h("patch",T,o,{source:{loop:!i}}),shortcut:"L",pressed:!!i,disabled:i===void 0,children:"Loop"})]})}function kr({channel:e,isListening:t,onDisplaced:o=()=>{}}){
let[r,s]=[{channel:e.name},innerWidth*devicePixelRatio>2e3?540:360],i=Dl(e.clock==="manual"||de.value?null:e.name,s);if(vr(t&&!i?h("get",`${$}/sound.wav`,r):null,o),i)return n("div",{class:"picture",children:n(
"video",{"aria-label":"What is on air",srcObject:i,muted:!t,autoplay:!0,playsinline:!0})});let{path:a}=h("get",`${$}/preview.jpg`,{...r,query:{height:s}});return n(Qe,{path:a,label:"What is on air",rate:25,
urgent:!0,delayMs:t?Pl:void 0,placeholder:"No picture"})}function Er({channel:e,layer:t,title:o}){return n("section",{class:"monitor panel on-air","aria-label":"Program",children:[n("header",{children:[
n("h2",{children:"Program"}),n(w,{class:"grow",children:o}),t&&n(mn,{channel:e,layer:t})]}),n("div",{class:"stage",children:n(kr,{channel:e})})]})}function Gl({channel:e,layer:t,select:o}){let[r,s]=b(
!1),[i,a]=b(!1),[l,c]=b(!1);return n("section",{class:"monitor panel on-air","aria-label":"Program",children:[n("header",{children:[n("h2",{children:"Program"}),t&&n("span",{class:"dim figure",children:[
"Layer ",t.number]}),n(w,{class:"grow",children:t?ze(e,t):""}),t&&n(mn,{channel:e,layer:t})]}),n("div",{class:"stage",children:[n(kr,{channel:e,isListening:r,onDisplaced:()=>s(!1)}),n("div",{class:"fr\
ame",style:_r(e),children:[(l||i)&&n(wr,{}),i&&!de.value&&n(Cr,{layers:Me(e),placing:(p,u)=>h("patch",T,{channel:e.name,layer:p},{rect:u}),selected:t?.number,select:o})]})]}),n("div",{class:"controls",
children:[I.value&&n(pm,{channel:e,layer:t},t?.number),n("div",{class:"line wraps",children:[n(dm,{channel:e,layer:t}),n("span",{class:"grow"}),I.value&&n(le,{isOn:i,set:a,shortcut:"A",children:"Arran\
ge"}),n(le,{isOn:l,set:c,shortcut:"S",children:"Safe"}),n(le,{isOn:r,set:s,shortcut:"H",children:"Listen"})]})]})]})}var yo=v(()=>{"use strict";L();N();Z();W();Ys();ee();fe();oe();Zs();Ml();B();Wt();X();
jt();oi();y()});function zl({channel:e}){let t=qs(e.name).value,o=a=>{qs(e.name).value=a},{value:r,refusal:s}=me(a=>Cn(h("get","/v1/templates",{}),a),[t,Xe(15e3)]),i=r?.find(a=>a.path===t)??r?.[0];return te(()=>i&&o(
i.path),[i?.path]),r?i?n("div",{class:"graphics",children:[n("section",{class:"panel","aria-label":"Templates",children:[n("header",{children:n("h2",{children:"Templates"})}),n("ul",{class:"scrolls ch\
oices",children:r.map(a=>n("li",{children:n("button",{type:"button","aria-pressed":a===i,onClick:()=>o(a.path),children:[n("span",{class:"what",children:[n(w,{children:yr(a)}),n(w,{class:"dim small",children:a.
path})]}),gr(e,a).slice(0,mm).map(({layer:l,state:c})=>n(P,{tone:Vs[c],title:`${F(c)} on layer ${l}`,children:l}))]})},a.path))})]}),I.value&&n(El,{channel:e,template:i},i.path),n("section",{class:"mo\
nitor panel on-air","aria-label":"Program",children:[n("header",{children:n("h2",{children:"Program"})}),n(kr,{channel:e})]})]}):n(M,{title:"No templates yet",children:[n("p",{children:["Put an HTML t\
emplate or an OGraf graphic among the ",n("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of text."]}),nt.value&&n(O,{class:"primary",call:h("put","/v1/media/{pa\
th}",{path:Kl},Vl,Ie),onReply:a=>a?z(a):o(Kl),children:"Add a sample lower third"})]}):s?n(Y,{children:s.message}):n(M,{title:"Reading the templates\u2026"})}var Vl,Kl,mm,Yl=v(()=>{"use strict";L();_l();
N();se();W();fe();oe();B();X();Ol();Gs();Ks();yo();y();Vl=new File([wl],"lower-third.html"),Kl=`templates/${Vl.name}`,mm=2});function Ql({channel:e,layer:t}){let o=Xe(2e3),{value:r=[]}=me(l=>H(h("get",`${$}/guests`,{channel:e}),l),[e,o,sn(e).value]),{value:s,refusal:i}=me(l=>H(h("get","/v1/network-sources",{}),l),[o]),a=(l,c)=>n(
O,{call:h("put",`${T}/next`,{channel:e,layer:t},{source:l,transition:un.value}),label:`Cue ${c}`,children:"Cue"});return n("div",{class:"cameras",children:[n("div",{class:"line",children:[n("h3",{class:"\
grow",children:"Guests"}),n(D,{dialog:l=>n(J,{title:"Invite a guest",hint:"Send them the link. They hear the program without their own voice.",schema:{properties:{name:{type:"string"},hours:{type:"num\
ber",title:"Hours that the link works"}}},initial:{hours:24},submit:"Make link",check:c=>r.some(({name:p})=>p===c.name)?[{field:"name",detail:"A guest has this name already."}]:Ze(c),call:({name:c,hours:p=24})=>h(
"put",Zl,{channel:e,guest:c},{valid_for_s:Math.round(p*3600)}),fieldOf:({field:c})=>c==="valid_for_s"?"hours":c,onClose:l}),children:"Invite\u2026"})]}),n("ul",{"aria-label":"Guests",children:r.map(({
name:l,url:c,connected:p,expires:u})=>n("li",{children:[n("div",{class:"line",children:[n(w,{class:"grow",title:`The link works until ${je(u,Date.now())}`,children:l}),n(P,{tone:p?"good":"plain",children:p?
"Connected":Date.parse(u)<Date.now()?"Expired":"Away"})]}),n("div",{class:"line",children:[a({type:"whip",name:l},l),c&&n(ot,{text:()=>Le(c),children:"Copy link"}),n(O,{class:"danger steady",call:h("d\
elete",Zl,{channel:e,guest:l}),label:`Remove ${l}`,confirm:!0,children:"Remove"})]})]},l))}),n("h3",{children:"On the network"}),n(Y,{children:i?.message}),!s?.length&&n("p",{class:"dim",children:s?"N\
o OMT or NDI source has been found.":"Searching\u2026"}),n("ul",{"aria-label":"Sources on the network",children:s?.map(({type:l,name:c})=>n("li",{class:"line",children:[n(w,{class:"grow",children:c}),
n("span",{class:"dim",children:l.toUpperCase()}),a({type:l,name:c},c)]},`${l} ${c}`))})]})}var Zl,ec=v(()=>{"use strict";N();se();Z();Se();fe();Tt();ve();oe();B();X();Ht();y();Zl=`${$}/guests/{guest}`});function fn({value:e,apply:t,faults:o,...r}){let[s,i]=b({}),a={...e,...s};async function l(p){let u=cn(r.schema,p,r.path),m=Object.keys(Oe(e,p)).filter(g=>u.some(({field:_})=>yt(_,Dn(r.path,g)))),f=g=>Object.
fromEntries(m.map(_=>[_,g[_]])),d=f(p);i(d),await t({...p,...f(e)})||i(g=>g===d?s:g)}let c=cn(r.schema,a,r.path).map(({field:p,detail:u})=>({field:p,detail:`Not on air yet. ${u}`,isHint:!0}));return n(
Ns,{value:!0,children:n(at,{...r,value:a,onChange:p=>{l(p)},faults:[...o,...c]})})}var Or=v(()=>{"use strict";L();Xt();dr();Hs();Ye();y()});function In(e,t,o){let[r,s]=uo(e),[i,a]=b(null),l=i??t;async function c(p){let u=Oe(l,p);if(s([]),Object.keys(u).length===0)return!0;a(p);let m=await ge(o(u));return m&&s(m.faults),a(f=>f===p?null:f),
!m}return{shown:l,change:c,faults:r}}var xr=v(()=>{"use strict";L();oe();Ye()});function tc({channel:e,layer:t}){let{shown:o,change:r,faults:s}=In(`Layer ${t.number}`,{...t},l=>h("patch",T,{channel:e,layer:t.number},l)),i=re(q("Layer")).properties??{},a=Object.fromEntries(ri.map(
l=>[l,i[l]??{}]));return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:"A change goes on air as you enter it."}),n(fn,{schema:{properties:a},value:o,apply:r,path:"",faults:s,
unfolded:!0})]})}var ri,si=v(()=>{"use strict";N();be();Or();xr();y();ri=["gain_db","high_pass_hz","gate","equalizer","compressor","duck","delay_ms","audio_map","audio_matrix"]});function fm({source:e}){let t=e?re(q("Source")).discriminator?.mapping[e.type]:void 0;return _e({$ref:t},o=>!["type","items","path","folder","url"].includes(o))}function hm({source:e}){return e?.type===
"file"||e?.type==="html"?e.path??e.url??void 0:e?.type}function rc({channel:e,layer:t}){let{shown:o,change:r,faults:s}=In(`Layer ${t.number}`,{...t},p=>h("patch",T,{channel:e.name,layer:t.number},p)),
i=Object.keys(re(q("Layer")).properties??{}),a={Geometry:nc,Picture:i.filter(p=>![...nc,...oc,"source","sends"].includes(p)),Sound:oc},l=p=>s.filter(({field:u})=>p.some(m=>yt(u,m))),c=fm(t);return n("\
div",{class:"scrolls inspector",children:[n("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),n(Y,{children:s.find(p=>!l(i).includes(p))?.detail}),Object.keys(c.
properties??{}).length>0&&n(vt,{label:"Source",faults:l(["source"]),open:!0,children:n(fn,{schema:c,value:o.source??{},apply:p=>r({...o,source:p}),path:"source",faults:l(["source"])},hm(t))}),Object.entries(
a).map(([p,u])=>n(vt,{label:p,faults:l(u),open:!0,children:n(fn,{schema:_e(q("Layer"),m=>u.includes(m)),value:o,apply:r,path:"",faults:l(u),unfolded:!0})},p)),n("p",{class:"dim",children:["Its sends t\
o buses are in ",n("a",{href:it(e.name,"sound"),children:"the mixer"}),"."]})]})}var nc,oc,sc=v(()=>{"use strict";N();be();Or();Xt();xr();Ye();Bt();B();si();y();nc=["rect","fit","rotation_deg","crop",
"flip","anchor","corner_pin","clip"],oc=["volume_db","mute","pan",...ri]});function Fn({label:e,title:t,min:o,max:r,step:s,atBottom:i=o,wording:a,set:l,...c}){let[p,u]=Tn(c.value,l),[m,f]=b(null),d=()=>f(null);te(d,[de.value]);let g=m??p;function _(S){f(E=>E===null?null:S),u(
S)}return n("div",{class:c.class,children:[I.value&&n("input",{type:"range","aria-label":e,"aria-valuetext":a(g),title:t,min:o,max:r,step:s,value:g,onInput:({currentTarget:{valueAsNumber:S}})=>_(S>o?S:
i),onDblClick:()=>_(0),onPointerDown:({button:S})=>S===0&&f(g),onPointerUp:d,onPointerCancel:d,onBlur:d}),n("span",{class:"figure dim",children:a(g)})]})}var Tr=v(()=>{"use strict";L();Z();W();oe();y()});function ac(e){return Math.min(1,Math.max(0,e/ic))}function Ar({peaks:e,lying:t,label:o="Peak"}){return n("div",{class:t?"meter lying":"meter",style:{"--bars":e.length},role:"img","aria-label":`${o} ${Mt(
Math.max(...e))} dBFS`,children:e.map(r=>n("div",{children:n("i",{style:{transform:`scale${t?"X":"Y"}(${ac(r).toFixed(2)})`}})}))})}function Pr({channel:e,bars:t}){let o=Bn(e)?.master.peak_db??[];return n(
Ar,{peaks:Array.from({length:t},(r,s)=>o[s]??hn)})}function lc(e){let t=e?.peak_db??[];return[0,1].map(o=>Math.max(hn,...t.filter((r,s)=>s%2===o)))}function Rr({channel:e,layer:t,lying:o}){return n(Ar,
{peaks:lc(Bn(e)?.layers[t]),lying:o})}function cc({channel:e,layer:t}){return n(Ar,{peaks:[Math.max(...lc(Bn(e)?.pre_fader[t]))],label:"Peak before the fader"})}function uc({channel:e,bus:t}){return n(
Ar,{peaks:Bn(e)?.buses[t]?.peak_db??[hn,hn]})}function Jn(){return n("div",{class:"meter-scale","aria-hidden":!0,children:gm.map(e=>n("span",{style:{top:`${ac(e)*100}%`},children:Math.abs(e)}))})}function St({
label:e,db:t=0,set:o}){return n(Fn,{class:"fader",label:e,title:"Double-click for 0 dB",min:ic,max:12,step:.5,value:t,wording:r=>`${Mt(r)} dB`,atBottom:hn,set:o})}var ic,gm,hn,Bn,gn=v(()=>{"use strict";
Z();X();Tr();y();ic=-60,gm=[0,-9,-18,-30,-42,-60],hn=-200;Bn=e=>de.value?null:ao(e).value});function ii({channel:e}){let t=ao(e).value?.loudness,o=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudness, in LUFS",
t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return n("dl",{class:"loudness",children:o.map(([r,s,i])=>n("div",{title:s,children:[n("dt",{children:r}),n("dd",{class:r==="TP"&&
(i??-1/0)>ym?"figure ending":"figure",children:Mt(i)})]}))})}function Xn({channel:e}){let t={channel:e.name};return n("section",{class:"panel master","aria-label":"Master sound",children:[n("header",{
children:n("h2",{children:"Master"})}),n("div",{class:"strip",children:[n(Jn,{}),n(Pr,{channel:e.name,bars:e.audio_channels??2}),n(St,{label:"Master volume",db:e.volume_db,set:o=>h("patch",$,t,{volume_db:o})})]}),
n(ii,{channel:e.name}),n(O,{class:"quiet",call:h("post",`${$}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var ym,vo=v(()=>{"use strict";N();Z();fe();gn();X();y();ym=-1});function bo(e,t){Object.assign(e,t),_t.value=[..._t.value]}function vm(e,t){return new Promise((o,r)=>{let s=new XMLHttpRequest;s.open("PUT",Le(h("put","/v1/media/{path}",{path:e.path}).path));for(let[
i,a]of Object.entries({...wn(),...t}))s.setRequestHeader(i,a);s.upload.onprogress=({loaded:i,total:a})=>bo(e,{sent:a?i/a:0}),s.onload=()=>s.status<300?o():r(V.read(s.status,s.responseText)),s.onerror=
s.onabort=()=>r(new V(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>s.abort(),s.send(e.file)})}async function bm(e){try{return await H(h("get","/v1/media/{p\
ath}",{path:e})),!0}catch(t){if(V.from(t).status===404)return!1;throw t}}async function Sm(e,t){if(!t&&await bm(e.path))return bo(e,{state:"exists"});e.canceled.signal.aborted||(bo(e,{state:"sending"}),
await vm(e,t?{}:Ie),e.onEnd(e.path),ui(e),Rn())}function ai(e,t){bo(e,{state:"waiting",sent:0,error:void 0}),pc=pc.then(()=>Sm(e,t)).catch(o=>{let{status:r,message:s}=V.from(o);bo(e,r===412?{state:"ex\
ists"}:{state:"failed",error:s})})}function li(e,t=""){let o=[...t.split("/").filter(Boolean),e.name].join("/");return new Promise(r=>{let s={file:e,path:o,state:"waiting",sent:0,canceled:new AbortController,
onEnd:r};_t.value=[..._t.value,s],ai(s,!1)})}function ci(e,t){for(let o of e)li(o,t)}function ui(e){e.canceled.abort(),e.onEnd(null),_t.value=_t.value.filter(t=>t!==e)}var _t,pc,pi=v(()=>{"use strict";
Be();N();se();ln();W();_t=U([]),pc=Promise.resolve();addEventListener("beforeunload",e=>{_t.value.some(({state:t})=>t==="sending")&&e.preventDefault()})});function Un(e,t){return I.value?{draggable:!0,onDragStart:o=>o.dataTransfer?.setData(di(e),t)}:{}}function Lr(e){let t=r=>Object.keys(e).find(s=>r.dataTransfer?.types.includes(di(s))),o=(r,s)=>{r.currentTarget.
toggleAttribute("data-over",s),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&o(r,!0),onDragLeave:r=>o(r,!1),onDrop:r=>{let s=t(r);s&&(o(r,!1),s==="files"?e.files?.([...r.dataTransfer.
files]):e[s]?.(r.dataTransfer.getData(di(s))))}}}var di,So=v(()=>{"use strict";W();di=e=>e==="files"?"Files":`application/x-lamina-${e}`});async function _m(e,t,o,r){let s=i=>JSON.stringify(i.layers[t]?.next?.source);for(let i of o.map(a=>li(a))){let a=await i,l=Q.value?.find(({name:p})=>p===e.name);if(!a||!l)continue;let c=r(l,t,a);c.path.
endsWith("/next")&&l.layers[t]?.next&&s(l)!==s(e)?ct.value=`${a} is in the library. It was not cued, since layer ${t} has another cue by now.`:z(await ge(c))}}function Hn(e,t,o,r){return Lr({media:s=>{
r?.(),ge(o(e,t,s)).then(z)},files:s=>{if(!nt.value)return void(ct.value="Your token does not allow uploads.");r?.(),_m(e,t,s,o)}})}var $r=v(()=>{"use strict";Z();W();pi();So();oe()});function Cm({channel:e,number:t}){let[o,r]=b(0),s=fr(e,t),i=s?s.transition??{type:"cut"}:un.value,a=i.type!=="cut"&&i.type!=="stinger",l=a&&i.frames||dc;async function c(p){let u=s?await ge(h("put",`${T}\
/next`,{channel:e.name,layer:t},{...s,transition:p})):null;z(u),u||(un.value=p),r(m=>m+1)}return n(k,{children:[n("select",{"aria-label":"Transition",value:i.type,onChange:({currentTarget:{value:p}})=>{
c(p==="cut"?{type:p}:{type:p,frames:l})},children:[...new Set([...wm,i.type])].map(p=>n("option",{value:p,children:F(p)}))}),a&&n("input",{class:"short",type:"number","aria-label":"Frames",title:"Fram\
es",min:1,defaultValue:l,onKeyDown:({key:p,currentTarget:u})=>p==="Enter"&&u.blur(),onChange:({currentTarget:p})=>{c({...i,frames:p.valueAsNumber||dc})}},`${l} ${o}`)]})}function mc({channel:e,number:t}){
let[o,r]=[{channel:e.name,layer:t},e.layers[t]?.next],s=r?.status.duration_s?As(xn(r),r.status.duration_s):null,i=r&&r.source?.type!=="file";return n("section",{class:r?"monitor panel cued":"monitor p\
anel","aria-label":"Preview",children:[n("header",{children:[n("h2",{children:"Preview"}),n("span",{class:"dim figure",children:["Layer ",t]}),n(w,{class:"grow",children:r?De(r.source):""}),r?.auto&&n(
P,{tone:"cued",children:"Auto"}),r&&(go(r.status)||dn(r.status))&&n(ti,{status:r.status}),s&&n("span",{class:"figure",children:ie((s.to-s.from)/s.speed)})]}),n("div",{...Hn(e,t,ho),children:n(Qe,{path:r&&
h("get",`${T}/next/preview.jpg`,{...o,query:{height:360}}).path,label:"What is cued",rate:i?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),I.value&&n("div",{class:"con\
trols",children:[n("div",{class:"line",children:[n(D,{shortcut:"C",dialog:a=>n(hr,{channel:e,layer:t,onClose:a}),children:r?"Edit cue\u2026":"Cue\u2026"}),n(O,{call:h("delete",`${T}/next`,o),disabled:!r,
children:"Drop cue"})]}),n("div",{class:"line",children:[n(Cm,{channel:e,number:t}),n(O,{class:"take grow",call:h("post",`${T}/take`,o),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}var wm,dc,fc=v(
()=>{"use strict";L();N();W();ee();fe();ve();oe();B();Wt();X();jt();Ht();$r();y();wm=["cut","mix","dip","wipe","push","slide"],dc=25});var Dr,mi=v(()=>{"use strict";Z();Dr=rt(null)});function hc({channel:e,select:t},o){return Hn(e,o,mr,()=>t(o))}function km({channel:e,layer:t}){let o=It(e,t);return o?n("i",{class:"played",style:{transform:`scaleX(${(o.position-o.from)/(o.to-o.from)}\
)`}}):null}function Em({layer:e,shortcut:t,...o}){let{channel:r,selected:s,select:i}=o,{number:a,status:l,source:c,next:p}=e,[u,m]=[{channel:r.name,layer:a},a===s],f=Ve(r,e)?"Schedule":c&&F(c.type),d=go(
l),g=ce(null);return te(()=>{m&&g.current?.scrollIntoView({block:"nearest"})},[m]),n("li",{class:m?"layer selected":"layer","aria-label":`Layer ${a}`,ref:g,onClick:({target:_})=>_.closest(".sound, but\
ton:not(.number)")??i(a),...hc(o,a),children:[n("button",{type:"button",class:"number","aria-label":`Select layer ${a}`,"aria-pressed":m,"aria-keyshortcuts":t,children:a}),n(Qe,{path:l.state==="empty"?
null:h("get",`${T}/preview.jpg`,{...u,query:{height:90}}).path,label:"Its source",rate:2}),n("div",{class:"what",children:[n(w,{children:ze(r,e)}),n("div",{class:"line",children:[n(Xl,{channel:r,layer:e}),
p&&n(P,{tone:"cued",children:`Next: ${De(p.source)}`}),d?n(w,{class:"faulty",children:d}):!p&&n("span",{class:"dim clipped grow",children:f})]})]}),n(mn,{channel:r,layer:e}),n("div",{class:"sound",children:[
n(Rr,{channel:r.name,layer:a,lying:!0}),n(St,{label:`Volume of layer ${a}`,db:e.volume_db,set:_=>h("patch",T,u,{volume_db:_})})]}),n(O,{call:h("patch",T,u,{mute:!e.mute}),pressed:!!e.mute,class:"mute",
shortcut:m?"M":void 0,children:"Mute"}),n(O,{call:Nn(r,a),confirm:!0,class:"danger",shortcut:m?"Delete":void 0,disabled:!c,children:"Off air"}),n(km,{channel:r,layer:e})]})}function gc(e){let{channel:t,
selected:o,select:r}=e,[s,i,a]=[Me(t).reverse(),Ke(t),t.layers[o]],[l,c]=[s.findLast(({number:p})=>p>o),s.find(({number:p})=>p<o)];return n("section",{class:"panel stack","aria-label":"Layers",...hc(e,
i),children:[n("header",{children:[n("h2",{children:"Layers"}),n("span",{class:"grow dim clipped",children:I.value&&"Drop a file on a layer to cue it there, or here for a new layer."}),a&&n(O,{class:"\
quiet danger",call:h("delete",T,{channel:t.name,layer:o}),confirm:!0,disabled:Ve(t,a),children:["Remove layer ",o]}),n(D,{shortcut:"N",dialog:p=>n(hr,{channel:t,layer:i,onClose:p,onDone:r}),children:"\
Add layer\u2026"})]}),s.length===0?n(M,{title:"Nothing is on air",children:I.value&&n("p",{children:"Drag a file here from the media bin or the desktop, then press Take."})}):n("ul",{class:"scrolls",children:s.
map(p=>n(Em,{...e,layer:p,shortcut:p===l?"K":p===c?"J":void 0},p.number))})]})}var yc=v(()=>{"use strict";L();N();W();ee();fe();ve();gn();B();Wt();X();jt();Ht();$r();y()});function Gt({label:e,rows:t,height:o,keyOf:r,reveal:s,children:i}){let a=ce(null),[l,c]=b(0),[p,u]=b(0);he(()=>{let f=new ResizeObserver(()=>u(Math.ceil((a.current?.clientHeight??0)/o)));return f.observe(
a.current),()=>f.disconnect()},[o]),he(()=>{s&&(a.current.scrollTop=(s.index-2)*o)},[s]);let m=Math.max(0,Math.min(l,t.length-p)-vc);return n("div",{ref:a,class:"rows",role:"group","aria-label":e,tabIndex:0,
onScroll:({currentTarget:f})=>c(Math.floor(f.scrollTop/o)),children:n("ul",{style:{height:`${t.length*o}px`,paddingTop:`${m*o}px`},children:t.slice(m,m+p+2*vc).map((f,d)=>n("li",{style:{height:`${o}px`},
"aria-setsize":t.length,"aria-posinset":m+d+1,children:i(f,m+d)},r(f)))})})}var vc,_o=v(()=>{"use strict";L();y();vc=4});function Sc(e){return h("get","/v1/buckets/{folder}",{folder:e.replace(/^s3:\/\//i,"")})}function Tm({onClose:e}){return n(J,{title:"Browse a bucket",hint:"Name a bucket or a folder in it, like s3://l\
ibrary/series. The server lists it with its own credentials.",schema:{properties:{folder:{type:"string",title:"Bucket"}}},initial:{folder:localStorage.getItem(bc)??"s3://"},submit:"Browse",check:({folder:t=""})=>Om.
test(t)?[]:[{field:"folder",detail:"Write it like s3://library/series."}],call:({folder:t=""})=>Sc(t),fieldOf:()=>"folder",onClose:e,onDone:({folder:t=""})=>localStorage.setItem(bc,Kt.value=t)})}function wo(){
return Kt.value?n("button",{type:"button",onClick:()=>Kt.value=null,children:"Library"}):n(D,{dialog:e=>n(Tm,{onClose:e}),children:"Bucket\u2026"})}function Mr({folder:e,search:t,children:o}){let{value:r,
refusal:s}=me(l=>H(Sc(e),l),[e,fi.value,Xe(xm)]),i=ue(()=>r?.map(l=>ut(`${l.url} ${ht(l)}`))??[],[r]),a=ue(()=>{let l=$n(t);return r?.filter((c,p)=>l.every(u=>i[p].includes(u)))},[r,t]);return n(k,{children:[
n(Y,{children:s?.message}),!a&&!s&&n(M,{title:"Reading the bucket\u2026"}),a?.length===0&&n(M,{title:r?.length?"No file matches":`Nothing is in ${e}`}),a&&a.length>0&&n(Gt,{label:"Bucket files",rows:a,
height:46,keyOf:({url:l})=>l,children:l=>n("div",{class:"row file",...Un("media",l.url),children:[n("div",{class:"what",children:[n(w,{children:qe(l.url)}),n(w,{class:"dim small",children:[l.url.slice(
e.length,-qe(l.url).length).replace(/^\//,""),ht(l)].filter(Boolean).join(" \xB7 ")})]}),o(l)]})})]})}var Om,bc,xm,Kt,fi,hi=v(()=>{"use strict";Be();L();N();se();Se();mo();ve();So();oe();B();_o();X();
y();Om=/^(s3:\/\/)?[a-z\d][\w.-]*(\/|$)/i,bc="lamina.bucket",xm=3e4,Kt=U(null),fi=U(0)});function gi({path:e,stored:t,onSaved:o}){return nt.value?n(D,{class:"quiet",label:`Facts of ${e}`,dialog:r=>n(J,{title:`Facts of ${qe(e)}`,hint:"An event or an item that has none of its own takes thes\
e. A break's time counts from the start of the file.",schema:q("FileFacts"),initial:t,submit:"Save",call:(s,i)=>h("patch","/v1/media/{path}",{path:e},Oe(i,s)),unfolded:!0,onClose:r,onDone:o}),children:"\
Facts\u2026"}):null}function Nr({stored:{advert:e,breaks:t=[]}}){return n(k,{children:[e&&n(P,{tone:"plain",children:"Advert"}),t.length>0&&n(P,{tone:"plain",title:`At ${t.map(({at_s:o})=>ie(o)).join(
", ")}`,children:ae(t.length,"break")})]})}var yi=v(()=>{"use strict";N();W();be();Se();Ye();ve();B();X();y()});function Ir(e,t=""){Ln();let{files:o}=Fe.value,r=ue(()=>o.map(s=>ut(`${s.path} ${ht(s)}`)),[o]);return ue(()=>{let s=$n(e);return o.filter(({path:i},a)=>i.startsWith(t)&&s.every(l=>r[a].includes(l)))},
[o,e,t])}function Co({value:e,set:t}){return n("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:o})=>t(o.value)})}function Am(){let{
files:e,isWhole:t,error:o}=Fe.value;return o?n(Y,{children:o}):t?e.length>0?n(M,{title:"No file matches"}):n(M,{title:"No media yet",children:nt.value&&n("p",{children:"Drop files here, or copy them i\
nto the server's media folder."})}):n(M,{title:"Reading the library\u2026"})}function Fr({files:e,isMarked:t,children:o}){return e.length===0?n(Am,{}):n(Gt,{label:"Media files",rows:e,height:46,keyOf:({
path:r})=>r,children:r=>n("div",{class:"row file",...Un("media",r.path),children:[n(Qe,{path:r.thumbnail,label:"Thumbnail",placeholder:r.video?void 0:r.audio.length>0?"\u266A":/\.(\w{1,5})$/.exec(r.path)?.[1]},
r.modified),n("div",{class:"what",children:[n(w,{class:r.error?"dim":"",children:qe(r.path)}),n(w,{class:"dim small",children:[r.path.slice(0,-qe(r.path).length),ht(r)].filter(Boolean).join(" \xB7 ")})]}),
t&&n(Nr,{stored:r}),n("span",{class:"figure dim length",children:r.duration_s?ie(r.duration_s):""}),o(r)]})})}var vi=v(()=>{"use strict";L();ln();W();mo();So();B();Wt();_o();X();yi();y()});function Br({folder:e}){let t=ce(null);return nt.value?n(k,{children:[n("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),n("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:o})=>{ci(o.files??[],e),o.value=""}})]}):null}function Jr({folder:e,children:t}){return n("div",{class:"column grow",onDrop:({dataTransfer:o})=>nt.value&&ci(o?.files??[],e),children:t})}
function _c(){return _t.value.length===0?null:n("ul",{class:"uploads","aria-label":"Uploads",children:_t.value.map(e=>n("li",{children:[n("div",{class:"line",children:[n(w,{class:"grow",children:e.path}),
e.state==="sending"&&n("progress",{"aria-label":`Upload of ${e.path}`,value:e.sent}),e.state==="waiting"&&n("span",{class:"dim",children:"Waiting"}),(e.state==="exists"||e.state==="failed")&&n("button",
{type:"button",onClick:()=>ai(e,e.state==="exists"),children:e.state==="exists"?"Replace":"Try again"}),n("button",{type:"button",class:"quiet",onClick:()=>ui(e),children:"Cancel"})]}),n(Y,{children:e.
state==="exists"?"There is already a file of this name.":e.error})]},e))})}var Xr=v(()=>{"use strict";L();W();pi();B();y()});function Ur({verb:e,onPick:t}){let[o,r]=b(""),[s,i]=[Ir(o),Kt.value],a=ue(()=>s.filter(({video:c,audio:p,error:u})=>c||p.length>0||u),[s]),l=c=>n("button",{type:"button",class:"quiet","aria-label":`${e}\
 ${c}`,disabled:!t,onClick:()=>t?.(c),children:e});return n(k,{children:[n("div",{class:"line padded",children:[n(Co,{value:o,set:r}),n(wo,{}),!i&&n(Br,{folder:""})]}),i?n(Mr,{folder:i,search:o,children:({
url:c})=>l(c)}):n(Jr,{folder:"",children:n(Fr,{files:a,children:({path:c})=>l(c)})})]})}var bi=v(()=>{"use strict";L();hi();vi();Xr();y()});function Si({channel:e}){let t=Dr(e.name),o=t.value??xt(e)?.number??Ke(e),r=l=>{t.value=l};he(()=>r(o),[e.name]);let[s,i]=b(xt(e)?"inspector":"media"),a=e.layers[o];return n("div",{class:"with-side",children:[
n("div",{class:"desk",children:[n("div",{class:"monitors",children:[n(mc,{channel:e,number:o}),n(Gl,{channel:e,layer:a,select:r}),n(Xn,{channel:e})]}),n(gc,{channel:e,selected:o,select:r})]}),I.value&&
n("aside",{class:"panel side","aria-label":"Inspector and media",children:[n("div",{class:"tabs",children:[n(le,{class:"tab",isOn:s==="inspector",set:()=>i("inspector"),shortcut:"I",children:"Inspecto\
r"}),n(le,{class:"tab",isOn:s==="media",set:()=>i("media"),shortcut:"B",children:"Media bin"}),n(le,{class:"tab",isOn:s==="cameras",set:()=>i("cameras"),shortcut:"G",children:"Cameras"})]}),s==="camer\
as"?n(Ql,{channel:e.name,layer:o}):s==="media"?n(Ur,{verb:"Cue",onPick:l=>{ge(ho(e,o,l)).then(z)}}):a?n(rc,{channel:e,layer:a},o):n(M,{title:"No layer is selected"})]})]})}var wc=v(()=>{"use strict";L();
W();ee();oe();B();ec();Ht();sc();vo();fc();yo();mi();yc();bi();y()});async function ko(e){if(!Je.value)return Le(e);let{url:t}=await H(h("post","/v1/signed-urls",{},{path:e,valid_for_s:Pm}));return t.startsWith("/")?Le(t):t}function Wn(e){return ko(h("get","/v1/recordi\
ngs/{path}",{path:e}).path)}var Pm,_i=v(()=>{"use strict";N();se();W();Pm=24*3600});function wt({headings:e,children:t,...o}){return n("table",{class:`listing ${o.class}`,children:[n("thead",{children:n("tr",{children:[e.map(r=>n("th",{children:r})),n("td",{})]})}),n("tbody",{children:t})]})}
var qn=v(()=>{"use strict";y()});function Rm(e,t){let o=t;for(let r=2;o in e.outputs;r++)o=`${t}-${r}`;return o}function Ec({channel:e,preset:t,onClose:o}){let r="key"in t.fields,s=({key:i})=>r&&!i?.trim()?[{field:"key",detail:"The s\
tream key is missing."}]:[];return n(J,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Eo,...t.fields,...!t.hasNoBitrate&&{bitrate:{type:"integer",title:"Video bit rate",default:"\
To suit the format"}}}},initial:{name:Rm(e,t.label.toLowerCase()),...t.initial?.(e)},submit:"Start output",check:i=>[...Ze(i),...s(i)],call:i=>h("put",mt,{channel:e.name,output:i.name},t.output(i),Ie),
fieldOf:({field:i},a)=>a===412?"name":i==="url"&&r?"server":i.replace(/^video\./,""),onClose:o})}var Eo,Cc,kc,Oc=v(()=>{"use strict";N();Se();X();y();Eo={type:"string"},Cc=({url:e="",bitrate:t})=>({type:"\
stream",url:e.trim(),video:{bitrate:t}}),kc=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{key:{type:"string",title:"Stream key",format:"p\
assword"},server:Eo},initial:()=>({server:"rtmp://a.rtmp.youtube.com/live2"}),output:({key:e="",server:t="",bitrate:o})=>({type:"stream",url:`${t.trim().replace(/\/+$/,"")}/${e.trim()}`,video:{bitrate:o,
key_interval_s:2}})},{label:"SRT",hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Eo},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),
output:Cc},{label:"UDP",hint:"MPEG-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Eo},initial:()=>({url:"udp://127.0.0.1:5000"}),output:Cc},{label:"HLS",hint:"Serve\
d from here, for web players and CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"Recording begins at once. The file is listed under Recordings.",fields:{
path:{type:"string",title:"File"}},initial:({name:e})=>({path:`${e}-${Ce(Date.now())}-${we(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e.trim(),video:{bitrate:t}})},
...["omt","ndi"].map(e=>({label:e.toUpperCase(),hint:"Anyone on the local network can receive it, by this name.",fields:{source_name:Eo,alpha:{type:"boolean"}},hasNoBitrate:!0,initial:({name:t})=>({source_name:t.
slice(0,40)}),output:({source_name:t="",alpha:o})=>({type:e,source_name:t,alpha:o})})),{label:"Replay",hint:"Keeps this channel's last hour on the disk, for the Replay view of any channel.",fields:{},
output:({bitrate:e})=>({type:"replay",bitrate:e})}]});function xc(e,t,o){return h("get",`${mt}/{file}`,{channel:e.name,output:t.name,file:o}).path}function Lm(e,t){if(t.type==="replay"){let{kept:s}=t.status;return{shown:s?`Replay buffer, from ${we(s.from)}\
 until ${we(s.until)}`:"Replay buffer, empty"}}if(t.type==="omt"||t.type==="ndi"){let{count:s=0,tally:i="off"}=t.status.receivers??{},a=i==="off"?"":`, on ${i}`;return{shown:`${t.type.toUpperCase()} s\
ource ${t.source_name}: ${ae(s,"receiver")}${a}`}}if(t.type==="tsl")return{shown:`Tally to ${t.url}`};if(t.type==="stream"){let[,s,i]=/^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.
exec(t.url)??[];return{shown:t.url,copied:()=>i?`srt://${s||location.hostname}${i}`:t.url}}let o={channel:e.name,output:t.name};if(t.type==="hls"){let s=xc(e,t,"index.m3u8");return{shown:Le(s),copied:()=>ko(
s)}}async function r(){let{file:s}=(await H(h("get",mt,o))).status;if(!s)throw new V(409,"This recording has not begun a file yet.");return Wn(s)}return{shown:t.status.file??t.path,copied:r}}function wi({
channel:e,output:t}){return n(O,{class:"danger steady",call:h("delete",mt,{channel:e,output:t.name}),confirm:!0,children:t.type==="file"&&t.status.state!=="disabled"?"Stop":"Remove"})}function $m({output:e}){
let{push:t}=e.status,o=e.type==="hls"?e.url:e.type==="file"&&e.upload_url;if(!t||!o)return null;let r=`${ae(t.waiting_files,"file")} waiting, ${ie(t.lag_s)} behind`;return n(k,{children:[n(w,{class:"d\
im small",children:`Pushed to ${o}`}),n(w,{class:"dim small",children:t.waiting_files>0?r:"Nothing is waiting"})]})}function Dm({channel:e,output:t}){let{name:o,status:r}=t,[s,{shown:i,copied:a}]=[{channel:e.
name,output:o},Lm(e,t)],l=r.encoders.map(({name:m,width:f,height:d})=>`${m} ${f}\xD7${d}`).join(", "),[c,p]=[r.state!=="disabled",r.error??r.push?.error],u=r.dropped_frames>0&&`${ae(r.dropped_frames,"\
frame")} dropped`;return n("tr",{children:[n("th",{scope:"row",children:n(w,{children:o})}),n("td",{children:n(qt,{output:t})}),n("td",{children:[n(w,{children:i}),r.waiting_for_caller?n(w,{class:"dim\
 small",children:"Give its URL to the receiver, which calls it."}):!r.error&&n(w,{class:"dim small",children:[l,u].filter(Boolean).join(" \xB7 ")}),n($m,{output:t}),p&&!r.waiting_for_caller&&n("span",
{class:"faulty",children:p})]}),n("td",{class:"figure",children:Va(r.bitrate)}),n("td",{class:"figure dim",children:Dt(r.bytes_sent)}),n("td",{children:n("div",{class:"line wraps",children:[n("div",{class:"\
line",children:[t.type==="hls"&&t.segments==="fmp4"&&n(ot,{text:()=>ko(xc(e,t,"index.mpd")),children:"Copy DASH URL"}),a&&n(ot,{text:a,children:"Copy URL"})]}),n("div",{class:"line",children:[n(D,{class:"\
quiet",dialog:m=>n(J,{title:`Output ${o}`,hint:t.type==="file"&&c?"Saving a change completes this file, and goes on in one with the next free name.":void 0,schema:_e({$ref:re(q("Output")).discriminator?.
mapping[t.type]},f=>f!=="type"),initial:{...t},submit:"Save",call:(f,d)=>h("patch",mt,s,Oe(d,f)),onClose:m}),children:"Edit\u2026"}),n(O,{class:"switch steady",call:h("patch",mt,s,{enabled:!c}),confirm:c,
children:c?"Switch off":"Switch on"}),n(wi,{channel:e.name,output:t})]})]})})]})}function Tc({channel:e}){let t=Object.values(e.outputs),{path:o}=h("get",`${$}/stream.ts`,{channel:e.name});return n("d\
iv",{class:"page",children:[n("section",{class:"panel","aria-label":"Outputs",children:[n("header",{children:[n("h2",{class:"grow",children:"Outputs"}),I.value&&n("span",{class:"dim",children:"Add"}),
kc.map(r=>n(D,{dialog:s=>n(Ec,{channel:e,preset:r,onClose:s}),children:r.label}))]}),t.length===0?n(M,{title:"This channel is sent nowhere yet",children:I.value&&n("p",{children:"Choose a kind of outp\
ut above."})}):n(wt,{class:"outputs",headings:["Name","State","Address","Bit rate","Sent"],children:t.map(r=>n(Dm,{channel:e,output:r},r.name))})]}),n("section",{class:"panel","aria-label":"Watch in a\
 player",children:n("header",{children:[n("h2",{children:"Watch in a player"}),n(w,{class:"grow",children:Le(o)}),n(P,{tone:e.status.viewers>0?"good":"plain",children:ae(e.status.viewers,"viewer")}),n(
ot,{text:()=>ko(o),children:"Copy URL"})]})}),Je.value&&n("p",{class:"dim",children:"A copied URL of this server is signed, and works for a day."})]})}var Ci=v(()=>{"use strict";N();se();W();_i();be();
Se();Ye();fe();Tt();ve();B();qn();X();jt();Oc();y()});function Mm({channel:e,play:t,highlight:o}){let{name:r,title:s,source:i}=o;if(i.type!=="replay")return null;let[a,l,c]=[{channel:e,highlight:r},i.from,i.until],p=Object.values(Q.value?.find(({name:m})=>m===
i.channel)?.outputs??{}),u=i.output??p.find(({type:m})=>m==="replay")?.name;return n("tr",{children:[n("th",{scope:"row",children:n(w,{children:s||r})}),n("td",{children:i.channel}),n("td",{class:"fig\
ure",children:we(l)}),n("td",{class:"figure",children:c?`${((Date.parse(c)-Date.parse(l))/1e3).toFixed(1)} s`:"No mark out"}),n("td",{children:n("div",{class:"line",children:[n(O,{call:t(i),children:"\
Play"}),c&&u&&n(D,{class:"quiet",dialog:m=>n(J,{title:`Export ${s||r}`,hint:"The file is listed under Recordings.",schema:{properties:{path:{type:"string",title:"File"}}},initial:{path:`${e}-highlight\
-${r}.mp4`},submit:"Export",call:({path:f})=>h("post",`${mt}/export`,{channel:i.channel,output:u},{path:f,from:l,until:c}),onClose:m}),children:"Export\u2026"}),n(D,{class:"quiet",dialog:m=>n(J,{title:`\
Highlight ${r}`,schema:q("Highlight"),initial:{title:s,source:i},submit:"Save",call:(f,d)=>h("patch",ro,a,Oe(d,f)),onClose:m}),children:"Edit\u2026"}),n(O,{class:"danger steady",call:h("delete",ro,a),
confirm:!0,children:"Remove"})]})})]})}function Ac({highlights:e,...t}){return n("section",{class:"panel","aria-label":"Highlights",children:[n("header",{children:n("h2",{children:"Highlights"})}),e.length===
0?n(M,{title:"Nothing is marked yet"}):n(wt,{class:"highlights",headings:["Title","Camera","In","Length"],children:e.toReversed().map(o=>n(Mm,{...t,highlight:o},o.name))})]})}var Pc=v(()=>{"use strict";
N();Z();be();Se();Ye();fe();ve();B();qn();X();y()});function Fm(){return(Q.value??[]).flatMap(({name:e,outputs:t})=>Object.values(t).filter(({type:o})=>o==="replay").map(({name:o,status:{kept:r}},s,i)=>({channel:e,output:o,label:i.length>1?`${e} ${o}`:
e,kept_s:r?(Date.parse(r.until)-Date.parse(r.from))/1e3:0})))}function Rc({label:e,value:t,set:o}){return n("label",{class:"line",children:[n("span",{class:"dim",children:e}),n("input",{class:"short",
type:"number",min:1,value:t,onKeyDown:({key:r,currentTarget:s})=>r==="Enter"&&s.blur(),onChange:({currentTarget:r})=>o(r.valueAsNumber||t)})]})}function Lc({channel:e}){let[t,o]=b(),[r,s]=b(6),[i,a]=b(
1),[l,c]=b(),[p,u]=b(!1),{value:m=[]}=me(x=>H(h("get",`${$}/highlights`,{channel:e.name}),x),[e.name,sn(e.name).value]),f=Me(e).findLast(({number:x,source:j})=>j?.type==="replay"&&x===(l??x)),d=f?.source?.
type==="replay"?f.source:void 0,g={channel:e.name,layer:f?.number??l??Ke(e)},[_,S,E]=[Fm(),d??t,d?.speed??i],C=_.find(x=>x.channel===S?.channel&&x.output===(S.output??x.output))??_[0];if(!C)return n(M,
{title:"No channel keeps a replay buffer",children:n("p",{children:"Give each camera a channel of its own, and add a Replay output to it."})});let A={channel:C.channel,output:C.output},R=x=>h("patch",
T,g,{source:x}),ne=x=>h("put",T,g,{source:{...x,speed:i,on_end:"clear",...p&&{retime:"motion"}}}),[ke,Ue]=[m.at(-1),f?.status.state==="paused"],Te=ke?.source.type==="replay"&&!ke.source.until;function tt({
channel:x,output:j}){o({channel:x,output:j}),d&&ge(R({channel:x,output:j})).then(z)}async function Ae(x){x>0&&a(x),d&&z(await ge(R({speed:x}))??(Ue?await ge(h("post",`${T}/resume`,g)):null))}let He=f?.
status.replay?.behind_s;return n("div",{class:"desk gallery",children:[n("div",{class:"monitors",children:[n("section",{class:"monitor panel","aria-label":"Camera",children:[n("header",{children:[n("h\
2",{children:"Camera"}),n(w,{class:"grow",children:C.label}),n("span",{class:"figure dim",children:[ie(Math.floor(C.kept_s))," kept"]})]}),n(Qe,{path:h("get",`${$}/preview.jpg`,{channel:C.channel,query:{
height:360}}).path,label:"The camera, live",rate:12,placeholder:"No picture"})]}),n(Er,{channel:e,title:He==null?"":`Replay, ${He.toFixed(1)} s behind`,layer:f}),n(Xn,{channel:e})]}),I.value&&n("secti\
on",{class:"panel","aria-label":"Replay",children:[n("header",{children:[n("h2",{class:"grow",children:"Replay"}),n(Rc,{label:"Seconds",value:r,set:s}),n(Rc,{label:"Layer",value:g.layer,set:c}),n(le,{
isOn:p,set:u,shortcut:"F",children:"Follow motion"})]}),n("div",{class:"key-row",role:"group","aria-label":"Cameras",children:[n("h3",{children:"Camera"}),_.map((x,j)=>n(le,{isOn:x===C,set:()=>tt(x),shortcut:Nm[j],
children:x.label},x.label))]}),n("div",{class:"key-row",role:"group","aria-label":"Marks",children:[n("h3",{children:"Mark"}),n(O,{call:h("post",`${$}/highlights`,g,A),shortcut:"I",children:"Mark in"}),
n(O,{call:h("post",`${ro}/out`,{...g,highlight:ke?.name??""}),shortcut:"O",disabled:!Te,children:"Mark out"}),n(O,{call:h("post",`${$}/highlights`,g,{...A,back_s:r,out:!0}),shortcut:"M",children:["Mar\
k the last ",r," s"]})]}),n("div",{class:"key-row",role:"group","aria-label":"Play",children:[n("h3",{children:"Play"}),n(O,{call:ne({type:"replay",...A,back_s:r}),shortcut:"R",children:["Play the las\
t ",r," s"]}),n(O,{call:ne({...ke?.source}),shortcut:"P",disabled:!ke,children:"Play the last highlight"}),n(O,{call:h("post",`${T}/jog`,g,{frames:-1}),shortcut:",",disabled:!d,children:"Step back"}),
n(O,{call:h("post",Ue?`${T}/resume`:`${T}/pause`,g),shortcut:"K",disabled:!d,children:Ue?"Resume":"Pause"}),n(O,{call:h("post",`${T}/jog`,g,{frames:1}),shortcut:".",disabled:!d,children:"Step on"}),n(
O,{class:"take",call:h("delete",T,g),shortcut:"T",disabled:!d,children:"Back to live"})]}),n("div",{class:"key-row",role:"group","aria-label":"Speeds",children:[n("h3",{children:"Speed"}),Im.map(([x,j,
G])=>n(le,{isOn:j===E,set:()=>{Ae(j)},shortcut:x,children:G})),d&&n(Fn,{class:"line grow",label:"Speed",title:"Double-click to stand still",min:-2,max:2,step:.05,value:E,wording:x=>`${Math.round(x*100)}\
 %`,set:x=>R({speed:x})})]})]}),n(Ac,{channel:e.name,highlights:m,play:ne})]})}var Nm,Im,$c=v(()=>{"use strict";L();N();se();Z();W();ee();fe();oe();B();Wt();Tr();X();vo();yo();Pc();y();Nm="ZXCVB",Im=[
["J",-1,"Backward"],["Q",.25,"25 %"],["W",.5,"50 %"],["E",.75,"75 %"],["L",1,"100 %"]]});function ki({title:e,source:t}){return e||De(t)}function et(e,t){return e.replace(/`([^`]+)`|(events\[\d+\])(?:\.\w+| \(".*?"\))?/g,(o,r,s)=>{let i=t.get(r??s);return i?`\u201C${i}\u201D`:r?`\u201C${r}\
\u201D`:o})}function Dc(e){return new Map(e.flatMap((t,o)=>[t.id??"",`events[${o}]`].map(r=>[r,ki(t)])))}var Pt=v(()=>{"use strict";X()});function jn(){return n("span",{class:"dim clipped",children:["Times in ",Oo]})}var Oo,xo=v(()=>{"use strict";y();Oo=Intl.DateTimeFormat().resolvedOptions().timeZone});async function Jm(e,t){let o=URL.createObjectURL(await(await We(e)).blob());Object.assign(document.createElement("a"),{href:o,download:t}).click(),setTimeout(()=>URL.revokeObjectURL(o),6e4)}function Xm({
entry:{loudness_lufs:e,true_peak_db:t}}){let o=t==null?"":`. Its highest true peak was ${Mt(t)} dBTP`;return n("span",{class:"figure dim lufs",title:`Integrated loudness${o}`,children:e!=null&&`${Mt(e)}\
 LUFS`})}function Hr({channel:e,at:t,titles:o}){let[r,s]=b(""),i=r||Ce(t),a={channel:e,query:{from:new Date(`${i}T00:00`).toJSON(),until:new Date(`${i}T24:00`).toJSON()}},{value:l,refusal:c}=me(async m=>(await Cn(
h("get",`${$}/as-run`,a),m)).reverse(),[i,lo(e).value]),p=ue(()=>{let m=(l??[]).flatMap(({id:f,kind:d,title:g,item:_,source:S})=>_?[[_,S]]:d==="event"?[[f,g]]:[]);return new Map([...o??[],...m])},[l,o]),
u=()=>{Jm(h("get",`${$}/as-run.csv`,a),`${e}-${i}.csv`).catch(m=>z(V.from(m)))};return n(k,{children:[n("div",{class:"line padded",children:[n("input",{type:"date","aria-label":"Day",defaultValue:i,onChange:({
currentTarget:m})=>s(m.value)},Ce(t)),n(jn,{}),n("span",{class:"grow"}),n("button",{type:"button",onClick:u,children:"Download CSV"})]}),n(Y,{children:c?.message}),l?.length===0?n(M,{title:"Nothing wa\
s logged on this day",children:n("p",{children:"The log holds what a schedule or a playlist has put on air."})}):n(Gt,{label:"As-run log",rows:l??[],height:32,keyOf:({start:m,id:f,item:d,frames:g})=>`${m}\
 ${f} ${d??""} ${g}`,children:m=>n("div",{class:m.on_air?"row listed now":"row listed",children:[n("span",{class:"mark",children:m.on_air&&n(P,{tone:"air",children:"Now"})}),n("span",{class:"figure st\
art",children:je(m.start,Date.parse(`${i}T12:00`))}),n(w,{class:"title",children:m.title||m.source}),n(w,{class:"grow dim",children:m.detail?et(m.detail,p):m.title&&m.title!==m.source?m.source:""}),m.
reason&&n(P,{tone:Bm.includes(m.reason)?"fault":"warning",children:F(m.reason)}),n(Xm,{entry:m}),n("span",{class:"dim length",children:F(m.kind)}),n("span",{class:"figure dim length",children:m.on_air?
"":m.frames===0?"Not aired":ie(m.duration_s)})]})})]})}var Bm,Ei=v(()=>{"use strict";L();N();se();Z();oe();B();_o();X();Pt();xo();y();Bm=["failed","feed_lost","stand_in","interrupted"]});function Nc({changes:e,isPreview:t,children:o}){return n("div",{class:"changes grow",role:"status","aria-label":t?"What it would change":"What the import changed",children:[n("p",{children:o}),e.length>
0&&n(vt,{label:"Each change",faults:[],open:t,children:[n("table",{class:"faults",children:n("tbody",{children:e.slice(0,Oi).map(({kind:r,start:s,title:i})=>n("tr",{children:[n("th",{scope:"row",children:n(
P,{tone:Hm[r],children:F(r)})}),n("th",{class:"figure",children:s&&`${Ce(s)} ${we(s)}`}),n("td",{children:i})]}))})}),e.length>Oi&&n("p",{class:"dim",children:["And ",ae(e.length-Oi,"other"),"."]}),e.
some(({start:r})=>r)&&n(jn,{})]})]})}function xi({report:e,isPreview:t}){let{added:o,replaced:r,removed:s,unchanged:i,expired:a,ignored_columns:l}=e,c=`${ae(o.length,"event")} added, ${r.length} repla\
ced, ${s.length} removed`,p=Um.flatMap(u=>e[u].map(({title:m,start:f,was:d})=>({kind:u,start:f,title:d&&d!==m?`${m}, in place of ${d}`:m})));return n(Nc,{changes:p,isPreview:t,children:[n("strong",{children:`${t?
"If you import it":"Imported"}: ${c}.`}),i>0&&` Unchanged: ${i}.`,a>0&&` Dropped as over a week old: ${a}.`,l.length>0&&` Columns that are ignored: ${l.join(", ")}.`]})}function Mc(e,t){let o=s=>JSON.
stringify({...s,id:void 0}),r=new Map;for(let s of t.map(o))r.set(s,(r.get(s)??0)+1);return e.filter(s=>{let i=o(s),a=r.get(i)??0;return r.set(i,a-1),a<=0})}function Ic({before:e,after:t}){let[o,r]=ue(
()=>[Mc(e,t),Mc(t,e)],[e,t]),s=[...o.map(i=>({kind:"removed",title:gt(i)})),...r.map(i=>({kind:"added",title:gt(i)}))];return n(Nc,{changes:s,isPreview:!0,children:[n("strong",{children:`If you import\
 it: ${ae(r.length,"item")} added, ${o.length} removed.`}),t.length>r.length&&` Kept, in the file's order: ${t.length-r.length}.`]})}function Fc({channel:e}){return Gn.value?.channel!==e?null:n("div",
{class:"line padded imported",children:[n(xi,{report:Gn.value.report}),n("button",{type:"button",class:"quiet",onClick:()=>Gn.value=null,children:"Dismiss"})]})}var Oi,Um,Hm,Gn,Wr=v(()=>{"use strict";
Be();L();Xt();B();X();xo();y();Oi=200,Um=["removed","replaced","added"],Hm={removed:"fault",replaced:"warning",added:"good"},Gn=U(null)});function Rt(e){return!!(e.start??e.repeat)}function Bc(e,t,o){let r=e.findIndex(({id:i})=>i===t);if(o>r)return!0;let s=e.findLastIndex((i,a)=>a<=r&&Rt(i));return s>0&&o<=s}function Ti(e,t,o){let[r,s]=[
e[t],e[0]],i=e.toSpliced(t,1);return o>0||t===0?i.toSpliced(o>t?o-1:o,0,r):[{...r,start:s.start,repeat:s.repeat},{...s,start:void 0,repeat:void 0},...i.slice(1)]}function Jc(e,t,o){return Ti([...e,t],
e.length,o)}var qr=v(()=>{"use strict"});function Ai({repeat:e}){return e?(e.every_s??86400)*1e3:1/0}function Wm({start:e,repeat:t},o){if(e)return Date.parse(e);let[r,s]=[Date.parse(t?.from??""),Date.parse(t?.until??"")];return s<o?s:r>o?r:Number.
MAX_SAFE_INTEGER}function Xc(e,t,o,r){let s=[],i=new Map;for(let p of e){(Rt(p)||s.length===0)&&s.push([]);let[u,m]=[s.at(-1),p.id??""];i.set(m,{block:u,index:u.length}),u.push({id:m,event:p,head:u[0]?.
event??p})}let a=new Map,l=new Set;for(let p of t){let u=i.get(p.id);if(!u||l.has(u.block))continue;let m=a.get(u.block)??[],f=m.at(-1);f&&i.get(f.id).index<u.index?m.push(p):f?.id===p.id&&p.item&&p.start-
f.start<Ai(u.block[0].event)?m[m.length-1]={...f,end:p.end}:f&&f.end>r?l.add(u.block):a.set(u.block,[p])}for(let p of[...[...a.values()].flat(),...o]){let u=i.get(p.id);u&&(u.block[u.index].airing=p)}
let c=p=>{let u=p.reduce((m,{airing:f})=>Math.min(m,f?.start??1/0),1/0);return u<1/0?u:Wm(p[0].event,r)};return s.map(p=>({block:p,start:c(p)})).sort((p,u)=>p.start-u.start).flatMap(({block:p})=>p)}var Pi=v(
()=>{"use strict";qr()});function jm(e){let t=new Map;for(let o of e)(t.get(o.id)??t.set(o.id,[]).get(o.id)).push(o);return t}function Ri(e){let{id:t,item:o,start:r,end:s}=e;return{id:t,item:o,title:ht(e),start:Date.parse(r),
end:s?Date.parse(s):1/0}}function Hc(e,t,o){let r={...t,adverts:!0};return H(h("get",`${pe}/programs`,{channel:e.name,query:r}),o)}function Wc(e){let[t,o]=[{channel:e.name},!!e.status.schedule],[r,s]=[
Os(e.name).value,Xe(qm)],i=(u,m)=>me(async f=>o?u(f):void 0,[o,r,m]).value,a=i(async u=>{let m=await We(h("get",pe,t),{signal:u});return{schedule:await m.json(),tag:m.headers.get("ETag")??""}}),l=i(u=>Hc(
e,{},u),s),c=i(u=>H(h("get",`${pe}/check`,t),u),s),p=i(u=>H(h("get",`${pe}/now`,t),u),lo(e.name).value);return ue(()=>{if(!o||!a)return;let u=l?.map(Ri),[m,f]=[p?.now,p?.next].map(S=>S?Ri(S):void 0),d=a.
schedule.events??[],g=[f,m].filter(S=>S!==void 0),_=Xc(d,u??[],g,st(e));return{...a,airings:u,rows:_,rowOf:new Map(_.map(S=>[S.id,S])),titles:Dc(d),findingsOf:jm(c??[]),now:m,next:f,hasRunOut:!!p&&!m&&
!f}},[o,a,l,c,p])}function qc(e,t,o,r){let{value:s}=me(async a=>{if(!t||o===null)return;let l={from:new Date(o).toJSON(),until:new Date(o+r).toJSON()},c=await Hc(e,l,a);return{from:o,until:o+r,airings:c.
map(Ri)}},[t?.airings,o,r]);if(o!==null&&s)return s;let i=st(e);return t?.airings&&{from:i-Uc,until:i+Uc,airings:t.airings}}function Kn(e,t,o){let[r,s]=[t.schedule.events??[],t.rows.at(-1)],i=s&&r[r.indexOf(
s.event)+1]?.id;return h("post",`${pe}/events`,{channel:e.name},{...o,before:i})}var qm,Uc,To=v(()=>{"use strict";L();N();se();Z();ee();oe();X();Pt();Pi();qm=2e4,Uc=864e5});function jc({status:e,faults:t}){return e===0?[{field:"",detail:"The file could not be sent. Choose it again."}]:e===412?[{field:"",detail:"Someone has just changed the list. Nothing was imported."}]:
t}function Km({faults:e}){return n(k,{children:[n(Y,{children:`It cannot be imported. The file has ${ae(e.length,"fault")}:`}),n("table",{class:"faults",children:n("tbody",{children:e.slice(0,Gm).map(
({field:t,detail:o})=>n("tr",{children:[n("th",{scope:"row",children:t.replace("row","Row")}),n("td",{children:o.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function jr(e){let{hint:t,route:o,initial:r={},
version:s,call:i,preview:a,onImported:l,onClose:c}=e,[p,u]=b(),[m,f]=b(),[d,g]=b(r),[_,S]=b(!1),[E,C]=b(),A=ue(()=>({}),[p,d,s,io.value]);te(()=>{if(!p)return;let x=new AbortController,{signal:j}=x;return H(
i(p,{...d,dry_run:!0}),j).then(G=>j.aborted||C({of:A,reply:G,faults:[]}),G=>j.aborted||C({of:A,faults:jc(V.from(G))})),()=>x.abort()},[A]);let{reply:R,faults:ne=[]}=(p&&E)??{},ke=R!==void 0&&E?.of===A,
Ue=(Ot.value?.paths[o]?.post?.parameters??[]).filter(x=>x.in==="query"&&x.name!=="dry_run"),Te=Object.fromEntries(Ue.map(({name:x,schema:j,description:G})=>[x,{...j,description:G}])),tt=ne.filter(({field:x})=>/^row \d/.
test(x));function Ae(x){u(x),C(void 0),!(!x||!("name"in Te)||d.name&&d.name!==m)&&(f(x.name),g({...d,name:x.name}))}async function He(){if(!ke||_)return;S(!0);let x=await ge(i(p,d),j=>l?.(j));if(S(!1),
!x)return c();C(j=>j?.of===A?{of:A,faults:jc(x)}:j)}return n(Jt,{title:"Import a file",onClose:c,children:n("form",{onSubmit:x=>{x.preventDefault(),He()},children:[n("div",{class:"body",tabIndex:0,children:[
n("p",{class:"dim",children:t}),n("div",{class:"field",children:[n("label",{for:"imported",children:"File"}),n("input",{id:"imported",type:"file",onClick:({currentTarget:x})=>{x.value="",Ae(void 0)},onChange:({
currentTarget:x})=>Ae(x.files?.[0])})]}),n(at,{schema:{properties:Te},value:d,onChange:x=>g(x),path:"",faults:ne.filter(x=>!tt.includes(x))}),tt.length>0&&n(Km,{faults:tt}),R!==void 0&&a(R),p&&!E&&n("\
p",{class:"dim",children:"Reading the file\u2026"})]}),n(Ws,{submit:"Import",call:()=>i(p??new File([],"schedule.csv"),d),disabled:!ke||_,onClose:c})]})})}var Gm,Li=v(()=>{"use strict";L();se();Z();be();
Se();Xt();ve();oe();B();X();y();Gm=500});function Gc(e){return e.type==="file"&&e.folder!=="recordings"?e.path:void 0}function Gr(e){return cr.value.get(Gc(e)??"")}function Kr(e){return ht(Gr(e)??{})}function Ao(e){if(!Gc(e)||!Fe.value.isWhole)
return;let t=Gr(e);return t?t.error?"unplayable":void 0:"missing"}function Kc(e,t){let{in_s:o,out_s:r}=e.in_s||e.out_s!=null?e:t;return[o??0,Math.min(r??1/0,t.duration_s??1/0)]}function Vn(e,t){if(Ao(
e))return 0;if(e.duration_s!=null)return e.duration_s;let o=Gr(e);if(e.type!=="file"||e.loop||!o)return 1/0;if(!o.duration_s)return t.still_s??1/0;let[r,s]=Kc(e,o);return(s-r)/(e.speed??1)}function Vr({
duration_s:e,items:t=[]}){return e??t.reduce((o,r)=>o+Vn(r,{}),0)}function zr({breaks:e=[],source:t,duration_s:o}){let r=Gr(t);if(e.length>0||t.type!=="file"||t.loop||!r)return e;let[s,i]=Kc(t,r);return(r.
breaks??[]).filter(({at_s:a})=>a>=s&&a<i).map(a=>({...a,at_s:(a.at_s-s)/(t.speed??1)})).filter(({at_s:a})=>a<(o??1/0))}var Po=v(()=>{"use strict";ln();X()});function Yr(e){let{rows:t,now:o,next:r,move:s,insert:i,mayMove:a=Vc,mayLand:l=Vc}=e,[c]=b({index:t.findIndex(({id:m})=>m===(o??r))}),p=m=>Lr(l(m)?{media:f=>{ge(i(f,m)).then(z)},row:f=>{let d=t.findIndex(
g=>g.id===f);d>=0&&a(d)&&d!==m&&ge(s(d,m)).then(z)}}:{}),u=(m,f)=>f>=0&&f<=t.length&&a(m)&&l(f);return n(k,{children:[t.length===0?n("div",{class:"column grow",...p(0),children:n(M,{title:"Nothing is \
listed yet",children:I.value&&n("p",{children:"Drag files here from the media bin, or import a list. The first file goes on air at once."})})}):n(Gt,{label:e.label,rows:t,height:32,keyOf:({id:m=""})=>m,
reveal:c,children:(m,f)=>n("div",{class:`row listed ${m.id===o?"now":m.id===r?"next":""}`,...a(f)&&Un("row",m.id??""),...p(f),children:[n("span",{class:"mark",children:m.id===o?n(P,{tone:"air",children:"\
Now"}):m.id===r&&n(P,{tone:"cued",children:"Next"})}),e.children(m,f),n(O,{class:"quiet icon",label:"Move up",call:()=>s(f,f-1),disabled:!u(f,f-1),children:"\u2191"}),n(O,{class:"quiet icon",label:"Mo\
ve down",call:()=>s(f,f+2),disabled:!u(f,f+2),children:"\u2193"})]})}),I.value&&t.length>0&&n("div",{class:"last-drop dim",...p(t.length),children:e.hasRunOut?"The list has run out. Drop here to play \
a file at once":"Drop here to put it last"})]})}var Vc,$i=v(()=>{"use strict";L();W();fe();So();oe();B();_o();y();Vc=()=>!0});function zc({channel:e,layer:t}){let[o,r]=[{channel:e.name,layer:t.number},t.source],s=!!r.watch,a=me(async u=>s?H(h("get",`${T}/items`,o),u):void 0,[r.watch,Xe(3e3)]).value??r.items??[],{error:l}=t.status,
c=a.reduce((u,m)=>u+Vn(m,r),0),p=[s&&`Folder ${r.watch}`,ae(a.length,"item"),c>0&&c<1/0&&ie(c)];return n(k,{children:[n("div",{class:"line padded wraps",children:[["loop","shuffle"].map(u=>n(O,{call:h(
"patch",T,o,{source:{[u]:!r[u]}}),pressed:!!r[u],children:F(u)})),n("span",{class:"dim",children:p.filter(Boolean).join(" \xB7 ")}),n(w,{class:"grow faulty",children:l?et(l,new Map(a.map(u=>[u.id??"",
gt(u)]))):""}),n(D,{dialog:u=>n(J,{title:"Add an item",schema:{properties:{item:q("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:m})=>h("post",`${T}/items`,o,m),fieldOf:({field:m})=>`\
item.${m.replace(/^source\.items\[\d+\]\./,"")}`,onClose:u}),children:"Add item\u2026"}),n(D,{dialog:u=>n(jr,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is \
on air plays on.",route:`${T}/import`,preview:({source:m})=>n(Ic,{before:a,after:m.items??[]}),call:(m,f)=>h("post",`${T}/import`,{...o,query:f},m),onClose:u}),children:"Import\u2026"}),n(D,{class:"qu\
iet danger",label:"Remove the playlist",dialog:u=>n(J,{title:`Remove playlist ${t.number}`,hint:"It goes off air at once, and its list is lost. Its files stay in the library, and the layer keeps its s\
ettings.",schema:{properties:{}},initial:{},submit:"Remove playlist",call:()=>Nn(e,t.number),onClose:u}),children:"Remove\u2026"})]}),n(Yr,{label:"Items",rows:a,now:t.status.item,next:t.status.next_item,
hasRunOut:En(t),mayMove:()=>!s,mayLand:()=>!s,move:(u,m)=>h("post",`${T}/items/{item}/move`,{...o,item:a[u].id},{before:a[m]?.id}),insert:(u,m)=>h("post",`${T}/items`,o,{...kt(u),before:a[m]?.id}),children:(u,m)=>{
let[f,d,g]=[Ao(u),Vn(u,r),{...o,item:u.id??""}];return n(k,{children:[n("span",{class:"figure dim length",children:m+1}),n(w,{class:"grow",children:u.title||Kr(u)||gt(u)}),u.advert&&n(P,{tone:"plain",
children:"Advert"}),f&&n(P,{tone:"fault",children:F(f)}),n("span",{class:"figure dim length",children:d>0&&d<1/0&&ie(d)}),n(O,{class:"quiet",call:h("post",`${T}/items/{item}/jump`,g),confirm:!0,children:"\
Play now"}),n(O,{class:"quiet danger",call:h("delete",`${T}/items/{item}`,g),confirm:!0,disabled:s,children:"Remove"})]})}})]})}var Yc=v(()=>{"use strict";N();se();_n();be();Se();ee();fe();ve();oe();B();
X();Ht();Wr();Li();Po();$i();Pt();y()});function Vm({channel:e,onClose:t}){let{items:o,...r}=re(q("BreakNow")).properties;return n(J,{title:"Break now",hint:"Its items play first. The schedule's spots, and then its slate, fill it to its len\
gth.",schema:{properties:{...r,items:o}},initial:{duration_s:Di.value},submit:"Start break",call:s=>h("post",`${pe}/break`,{channel:e.name},s),onClose:t,onDone:({duration_s:s})=>Di.value=s??Di.value})}
function Zc({channel:e}){return n(k,{children:[n(D,{dialog:t=>n(Vm,{channel:e,onClose:t}),children:"Break now\u2026"}),n(O,{call:h("post",`${pe}/return`,{channel:e.name}),confirm:!0,children:"Return"})]})}
var Di,Qc=v(()=>{"use strict";Be();N();be();Se();fe();ve();y();Di=U(120)});function zm(){let{properties:e}=_e(q("Schedule"),o=>o!=="events"),t=re(q("Source")).discriminator.mapping.playlist;return{properties:{...e,spots:{...e?.spots,discriminator:{mapping:{playlist:t}}}}}}function Mi({
channel:e,plan:t,onClose:o}){let r={channel:e.name};return n(J,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes over this layer. Filler plays in its gaps, and in place of what fail\
s. Breaks are filled from the spots, and then with the slate.",schema:zm(),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?Ke(e):10,time_zone:Oo},submit:t?"Save":"Make schedule",call:(s,i)=>t?
h("patch",pe,r,Oe(i,s)):h("put",pe,r,s,Ie),onClose:o})}function eu({channel:e,plan:t,onClose:o}){return n(J,{title:"Remove the schedule",hint:`Layer ${t.schedule.layer} goes off air at once. The fille\
r and ${ae(t.rows.length,"event")} are lost. The as-run log stays.`,schema:{properties:{}},initial:{},submit:"Remove schedule",call:()=>h("delete",pe,{channel:e.name}),onClose:o,onDone:()=>Gn.value=null})}
function Ym(e){let[t,o]=[_e(q("ScheduleEvent"),a=>a!=="id"&&a!=="import"),re(q("Repeat"))],r=({properties:a},l,c)=>({...a,[l]:{...a?.[l],title:`${F(l)} (${c})`}}),s={...o,type:["object","null"],properties:r(
o,"time",e)};return{...t,required:["source","repeat"],properties:{...r(t,"start",Oo),repeat:s}}}function Ni({channel:e,plan:t,event:o,onClose:r}){let s={channel:e.name,event:o?.id??""};function i(a){let l=c=>!o||
t.schedule.events?.[Number(c)]?.id===o.id;return a.replace(/^events\[(\d+)\]\./,(c,p)=>l(p)?"":c)}return n(J,{title:o?"Edit the event":"Add an event",hint:`With no start, it follows the event before i\
t.${o?` Its id is ${o.id}.`:""}`,schema:Ym(t.schedule.time_zone??"UTC"),initial:o??{source:{type:"file",path:""}},submit:o?"Save":"Add",call:(a,l)=>o?h("patch",`${pe}/events/{event}`,s,Oe(l,a)):Rt(a)?
h("post",`${pe}/events`,s,a):Kn(e,t,a),fieldOf:({field:a})=>a.replace(/^events\[\d+\]\./,""),reword:a=>et(i(a),t.titles),onClose:r})}function tu({channel:e,onClose:t}){return n(J,{title:"Override the \
schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:q("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:o=>h("post",`${pe}/override`,{channel:e.name},
o),onClose:t})}function Ii({channel:e,plan:t,onClose:o}){let r=t?.schedule.time_zone??"UTC";return n(jr,{hint:"A CSV, M3U or ffplayout file. It replaces the earlier import of the same name and days, a\
nd the events between its own starts on the days that it names. Its times are read in the time zone below.",route:`${pe}/import`,initial:{mode:"merge",time_zone:r==="UTC"?Oo:r},version:t?.tag,preview:s=>n(
xi,{report:s,isPreview:!0}),onImported:s=>Gn.value={channel:e.name,report:s},call:(s,i)=>h("post",`${pe}/import`,{channel:e.name,query:i},s,t?{"If-Match":t.tag}:Ie),onClose:o})}var nu=v(()=>{"use stri\
ct";N();be();Se();Ye();ee();X();Wr();Li();Pt();qr();To();xo();y()});function ou({plan:e,row:{event:t,head:o}}){if(!o.repeat)return null;let[{time:r,every_s:s,last_time:i,days:a,from:l,until:c},p]=[o.repeat,e.schedule.time_zone??"UTC"],u=[a?.length?a.map(F).join(", "):
"Every day",`at ${r} in ${p}`,s&&`and then every ${ie(s)} until ${i??"midnight"}`,l&&`from ${l}`,c&&`until ${c}`].filter(Boolean).join(" ");return t===o?n(P,{tone:"plain",title:u,children:"Repeats"}):
n(P,{tone:"plain",title:`It repeats with \u201C${ki(o)}\u201D: ${u}`,children:"Follows a repeat"})}function ru({row:{event:e}}){let t=zr(e).map(o=>{let r=Vr(o);return`After ${ie(o.at_s)}${r<1/0?`, for\
 ${ie(r)}`:""}`});return t.length===0?null:n(P,{tone:"plain",title:t.join(`
`),children:ae(t.length,"break")})}function su({plan:e,row:{id:t,head:o,airing:r},now:s}){let i=e.findingsOf.get(t)??[];return n(k,{children:[...new Set(i.map(({kind:a})=>a))].map(a=>{let l=i.filter(f=>f.
kind===a),c=a==="gap"||a==="overlap",p=l.map(({at:f,detail:d})=>(c&&f?`${je(f,s)}: `:"")+et(d,e.titles)),u=l[0].at,m=c&&o.repeat&&u&&r&&Date.parse(u)>r.end+1e3;return n(P,{tone:Zm[a],title:p.slice(0,Qm).
join(`
`),children:F(a)+(m?` on ${Ce(u)}`:"")},a)})})}var Zm,Qm,iu=v(()=>{"use strict";B();X();Po();Pt();y();Zm={gap:"warning",overlap:"warning",trim:"warning",late:"warning",subtitles:"warning",missing:"fau\
lt",unplayable:"fault"},Qm=6});function au({channel:e,plan:t}){let[{missing_files:o,runs_out_at:r},s]=[e.status.schedule,st(e)],i=o.map(a=>et(a,t.titles));return n(k,{children:[i.length>0&&n("p",{class:"faulty padded-across",title:i.
join(`
`),children:`Due soon, and cannot play: ${i[0]}${i.length>1?` (and ${ae(i.length-1,"other")})`:""}`}),r&&Date.parse(r)>s&&n(w,{class:"dim padded-across",children:`The last event ends at ${je(r,s)}.`})]})}
var lu=v(()=>{"use strict";ee();B();X();Pt();y()});function Zr(e,t){let{mode:o,in_break:r,on_air:s,remaining_s:i}=e.status.schedule,[a,l]=[r?"break":s?.kind??"gap",st(e)],c=o==="hold"&&a!=="override",p=!c&&t.next&&t.next.start>l?t.next.start:1/0;return{
state:[c&&"Held",ef[a]].filter(Boolean).join(" \xB7 "),title:s?a==="break"&&s.source||s.title||s.source:"Nothing",detail:s?.reason==="stand_in"?et(s.detail??"",t.titles):"",start:s?Date.parse(s.start):
l,end:i!=null?l+i*1e3:a==="override"?1/0:p}}var ef,Fi=v(()=>{"use strict";ee();Pt();ef={event:"",break:"Break",filler:"Filler",override:"Override",gap:"Gap"}});function tf({channel:e}){let[t,o]=[{channel:e.name},e.status.schedule?.mode];return n(k,{children:[n(O,{class:"take",call:h("post",`${pe}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),n(O,{call:h(
"post",`${pe}/hold`,t),pressed:o==="hold",disabled:o==="hold",children:"Hold"}),n(O,{call:h("post",`${pe}/skip`,t),confirm:!0,children:"Skip"}),n(O,{call:h("post",`${pe}/rejoin`,t),confirm:!0,children:"\
Rejoin"}),n(D,{dialog:r=>n(tu,{channel:e,onClose:r}),children:"Override\u2026"})]})}function nf({channel:e,plan:t}){let{state:o,title:r,detail:s,end:i}=Zr(e,t),a=(i-On(e))/1e3;return n("div",{class:"l\
ine showing",role:"group","aria-label":"On the schedule's layer",children:[n("span",{class:"dim figure",children:"On air"}),o&&n(P,{tone:"warning",children:o}),n(w,{children:r}),n(w,{class:"grow dim",
children:s}),a<1/0&&n("span",{class:"figure",title:"Time left",children:["\u2212",ie(Math.ceil(a))]}),n(Zc,{channel:e})]})}function of({channel:e,plan:t,row:o,edit:r}){let[{id:s,event:i,airing:a},l]=[
o,st(e)],c=a?.start??i.start,p=i.title||Kr(i.source),u=i.source.type==="playlist"?i.source:void 0,m=[p&&De(i.source),u?.resume&&"resumes",u?.whole_items&&"whole items"];return n(k,{children:[n("span",
{class:Rt(i)?"figure start hard":"figure start dim",title:Rt(i)?"A hard start":"It follows on",children:c&&je(c,l)}),n(w,{class:a&&a.end<=l?"title dim":"title",children:p||De(i.source)}),n(w,{class:"g\
row dim",children:m.filter(Boolean).join(" \xB7 ")}),i.advert&&n(P,{tone:"plain",children:"Advert"}),n(ru,{row:o}),n(ou,{plan:t,row:o}),n(su,{plan:t,row:o,now:l}),n("span",{class:"figure dim length",children:a&&
a.end<1/0&&ie((a.end-a.start)/1e3)}),I.value&&n("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),n(O,{class:"quiet danger",call:h("delete",`${pe}/events/{event}`,{channel:e.name,
event:s}),confirm:!0,children:"Remove"})]})}function rf({channel:e,plan:t}){let o={channel:e.name},r=ue(()=>t.rows.map(({event:d})=>d),[t]),[s,i]=b(null),[a,l]=b(!1),c=ue(()=>t.rows.filter(({id:d})=>t.
findingsOf.has(d)),[t]),p=a&&c.length>0,u=d=>!p&&Bc(r,t.now?.id,d),m=d=>h("patch",pe,o,{events:d},{"If-Match":t.tag});function f(d,g){let _={source:kt(d)};return g<r.length?m(Jc(r,_,g)):Kn(e,t,_)}return n(
k,{children:[n(nf,{channel:e,plan:t}),n("div",{class:"line padded wraps",children:[n(tf,{channel:e}),n("span",{class:"dim figure",children:ae(r.length,"event")}),c.length>0&&n(le,{isOn:a,set:l,class:"\
caution",children:[c.length.toLocaleString("en")," to check"]}),n("div",{class:"line last",children:[n(D,{dialog:d=>n(Ni,{channel:e,plan:t,onClose:d}),children:"Add event\u2026"}),n(D,{dialog:d=>n(Ii,
{channel:e,plan:t,onClose:d}),children:"Import\u2026"}),n(D,{class:"quiet",dialog:d=>n(Mi,{channel:e,plan:t,onClose:d}),children:"Settings\u2026"}),n(D,{class:"quiet danger",label:"Remove the schedule",
dialog:d=>n(eu,{channel:e,plan:t,onClose:d}),children:"Remove\u2026"})]})]}),e.status.schedule?.last_error&&n(w,{class:"faulty padded-across",children:`Last fault: ${et(e.status.schedule.last_error,t.
titles)}`}),n(au,{channel:e,plan:t}),n(Yr,{label:"Events",rows:p?c:t.rows,now:t.now?.id,next:t.next?.id,mayMove:d=>!Rt(r[d])&&u(d),mayLand:u,hasRunOut:t.hasRunOut,move:(d,g)=>m(Ti(r,d,g)),insert:f,children:d=>n(
of,{channel:e,plan:t,row:d,edit:()=>i(d.event)})},`${p} ${!!(t.now??t.next)}`),s&&n(Ni,{channel:e,plan:t,event:s,onClose:()=>i(null)})]})}function cu({channel:e,plan:t}){return t?n(rf,{channel:e,plan:t}):
e.status.schedule?n(M,{title:"Reading the schedule\u2026"}):n(M,{title:"This channel has no schedule",children:[n("p",{children:"A schedule plays events at set times, and fills the gaps. For clips one\
 after another, a playlist is enough."}),n("div",{class:"line",children:[n(D,{class:"primary",dialog:o=>n(Mi,{channel:e,onClose:o}),children:"New schedule\u2026"}),n(D,{dialog:o=>n(Ii,{channel:e,onClose:o}),
children:"Import\u2026"})]})]})}var uu=v(()=>{"use strict";L();N();_n();W();ee();fe();ve();B();X();Qc();nu();Po();$i();iu();Pt();qr();lu();To();Fi();y()});function du(e,t){let o=t/pu,r=[];for(let s of e){let[i,a]=[r.at(-1),s.end-s.start<o&&s.kind==="plain"?"many":s.kind];i?.kind===a&&s.end-s.start<o&&s.start-i.end<o?i.end=s.end:r.push({...s,kind:a,title:a===
"many"?"Short events":s.title})}return r}function af(e,{title:t,start:o,end:r}){let s=0;return zr(e).flatMap(i=>{let a=o+(i.at_s+s)*1e3,l=Vr(i);s+=l;let c=Math.min(r,a+l*1e3);return a<r&&l<1/0?[{title:`\
Break in ${t}`,start:a,end:c,kind:"break"}]:[]})}function mu(e,t,o,r,s){let i=[],a=e.schedule.filler?"Gap: filler":"Gap",l=Math.max(t.from,Math.min(t.airings[0]?.start??o,o)),c=p=>{if(p-l<=100)return;
let u={start:l!==t.from&&l!==o,end:p!==t.until};i.push({title:a,start:l,end:p,kind:"gap",isKnown:u})};for(let p of t.airings){let{id:u,item:m,title:f,start:d,end:g}=p;if(c(Math.min(d,t.until)),l=Math.
max(l,g),d>=s)break;let _=e.findingsOf.get(u)?.some(({kind:R})=>R==="missing"||R==="unplayable"),S=e.rowOf.get(u),E=R=>Math.abs(R-d)<(m?g-d:S?Ai(S.head):1/0)/2,C=e.now?.id===u&&(m?d<=o&&o<g:E(e.now.start)),
A=e.next?.id===u&&E(e.next.start);i.push({title:f,start:d,end:g,kind:_?"missing":C?"now":A?"next":"plain"}),S&&!m&&g-d>(s-r)/sf&&i.push(...af(S.event,p))}return c(t.until),i.filter(({start:p,end:u})=>u>
r&&p<s)}function fu(e,t){let{state:o,title:r,start:s,end:i}=Zr(e,t),a=!e.status.schedule?.on_air;return{title:[o,!a&&r].filter(Boolean).join(": "),start:s,end:i,kind:a?"gap":"now",isKnown:{start:!a,end:!0}}}
function hu({title:e,start:t,end:o,kind:r,isKnown:s},i){let a=[s?.start!==!1&&`from ${je(t,i)}`,s?.end!==!1&&o<1/0&&`until ${je(o,i)}`];return[e,r==="missing"&&"(cannot play)",...a].filter(Boolean).join(
" ")}function gu(e,t,o){let[r,{item:s,state:i}]=[t.source,t.status],[a,l,c]=[r.items??[],On(e),It(e,t)];if(!s||i==="ended")return[];let p=c?l-(c.position-c.from)*1e3:l,u=c?l+c.left*1e3:1/0,m=[{title:ze(
e,t),start:p,end:u,kind:"now"}],f=a.findIndex(({id:d})=>d===s);if(f<0||r.shuffle)return m;for(;u<o&&m.length<20*pu&&(++f<a.length||r.loop);){let d=a[f%a.length],g=u+Vn(d,r)*1e3,_=!m.some(({kind:S})=>S===
"next");m.push({title:gt(d),start:u,end:g,kind:Ao(d)?"missing":_?"next":"plain"}),u=g}return m}var pu,sf,yu=v(()=>{"use strict";ee();X();Po();Fi();Pi();pu=250,sf=40});function bu({channel:e,plan:t,playlists:o}){let[r,s]=b(),i=r??vu[e.status.schedule?1:0],[a,l]=b(null),[c,p,u]=[On(e),i.minutes*Bi,i.every*Bi],m=a??c-p*lf,f=m+p,d=A=>Math.min(100,Math.max(0,(A-m)/p*100)),
g=new Date(m).getTimezoneOffset()*Bi,_=Math.ceil((m-g)/u)*u+g,S=Array.from({length:Math.ceil((f-_)/u)},(A,R)=>_+R*u),E=o.map(A=>[`Playlist ${A.number}`,gu(e,A,f).filter(({end:R})=>R>m)]),C=qc(e,t,a,p);
return t&&E.unshift(["On air",[fu(e,t)].filter(({start:A,end:R})=>R>m&&A<f)],["Schedule",C?mu(t,C,c,m,f):[]]),E.length===0&&E.push(["Nothing planned",[]]),n("section",{class:"panel","aria-label":"Time\
line",children:[n("header",{children:[n("h2",{children:"Timeline"}),n(jn,{}),n("span",{class:"grow dim clipped",children:a!==null&&`From ${je(m,c)}`}),n("div",{class:"segments","data-repeatable":!0,children:[
n("button",{type:"button","aria-label":"Earlier",onClick:()=>l(m-p/2),children:"\u2039"}),n(le,{isOn:a===null,set:()=>l(null),children:"Now"}),n("button",{type:"button","aria-label":"Later",onClick:()=>l(
m+p/2),children:"\u203A"})]}),n("div",{class:"segments",children:vu.map(A=>n(le,{isOn:A===i,set:()=>s(A),children:A.label}))})]}),n("div",{class:"timeline",children:[n("span",{}),n("div",{class:"ruler",
children:S.map(A=>n("span",{style:{left:`${d(A)}%`},children:we(A).slice(0,5)}))}),E.map(([A,R])=>n(k,{children:[n("span",{class:"dim",children:A}),n("div",{class:"lane",role:"group","aria-label":`Lan\
e ${A}`,children:[du(R,p).map(ne=>n("div",{class:`block ${ne.kind}`,style:{left:`${d(ne.start)}%`,width:`${d(ne.end)-d(ne.start)}%`},title:hu(ne,c),children:d(ne.end)-d(ne.start)>3&&n("span",{children:ne.
title})})),c>m&&c<f&&n("i",{class:"needle",style:{left:`${d(c)}%`}})]})]}))]})]})}var Bi,vu,lf,Su=v(()=>{"use strict";L();ee();B();X();yu();To();xo();y();Bi=6e4,vu=[{label:"10 min",minutes:10,every:1},
{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],lf=.15});function _u({channel:e}){Ln();let t=Wc(e),o=Me(e).filter(({source:u})=>u?.type==="playlist"),[r,s]=b(e.status.schedule?"schedule":o[0]?.number??"schedule"),i=o.find(({number:u})=>u===r),a=!i&&r!=="log",
[l,c]=[{channel:e.name},Ke(e)];function p(u){let m=kt(u);return i?h("post",`${T}/items`,{...l,layer:i.number},m):Kn(e,t,{source:m})}return n("div",{class:"with-side",children:[n("div",{class:"desk",children:[
n(bu,{channel:e,plan:t,playlists:o}),n("section",{class:"panel grow","aria-label":"Lists",children:[n("div",{class:"tabs",children:[n(le,{class:"tab",isOn:a,set:()=>s("schedule"),children:"Schedule"}),
o.map(({number:u})=>n(le,{class:"tab",isOn:r===u,set:()=>s(u),children:["Playlist ",u]},u)),n(le,{class:"tab",isOn:r==="log",set:()=>s("log"),children:"As-run log"}),n("span",{class:"grow"}),n(O,{class:"\
quiet",call:h("put",T,{...l,layer:c},{source:{type:"playlist"}},Ie),onReply:u=>u?z(u):s(c),children:"New playlist"})]}),a&&n(Fc,{channel:e.name}),a&&n(cu,{channel:e,plan:t}),i&&n(zc,{channel:e,layer:i},
i.number),r==="log"&&n(Hr,{channel:e.name,at:st(e),titles:t?.titles})]})]}),I.value&&n("aside",{class:"panel side","aria-label":"Media bin",children:[n("header",{children:n("h2",{children:"Media bin"})}),
n(Ur,{verb:(i?En(i):t?.hasRunOut)?"Play":"Add",onPick:i||a&&t?u=>{ge(p(u)).then(z)}:void 0})]})]})}var wu=v(()=>{"use strict";L();N();_n();ln();W();ee();fe();oe();B();bi();Ei();Wr();To();Yc();uu();Su();
y()});function Qr({id:e,subtitle:t,isSelected:o,shortcut:r,select:s,children:i}){let a=ce(null);return te(()=>{o&&a.current?.scrollIntoView({block:"nearest"})},[o]),n("li",{ref:a,class:o?"selected":void 0,"\
aria-label":`Strip of ${Ro(e)}`,onClick:({target:l})=>l.closest("input, button")??s(),children:[n("button",{type:"button",class:"name","aria-label":`Select ${Ro(e)}`,"aria-pressed":o,"aria-keyshortcut\
s":r,onClick:({currentTarget:l})=>{l.focus(),s()},children:n(w,{children:String(e)})}),n(w,{class:"subtitle small dim",children:t}),i]})}var Ro,es=v(()=>{"use strict";L();B();y();Ro=e=>typeof e=="numb\
er"?`layer ${e}`:`bus ${e}`});function Cu({id:e,isPreFader:t}){return typeof e=="string"?Ro(e):`${Ro(e)}, ${t?"before":"after"} its fader`}function cf(e,{id:t,isPreFader:o}){return typeof t=="string"?h("get",`${$}/sound.wav`,{channel:e,
query:{bus:t}}):h("get",`${T}/sound.wav`,{channel:e,layer:t,query:{pre_fader:o}})}function ku(e,t){let[o,r]=b(null),s=o!==null&&!t.includes(o.id);return te(()=>{s&&r(null)},[s]),vr(o&&cf(e,o),()=>r(null)),
{heard:o,hear:r}}function Lo({tap:e,headphones:{heard:t,hear:o},shortcut:r,children:s}){let i=t?.id===e.id&&t.isPreFader===e.isPreFader,a=`${s}: ${Cu(e)}`;return n("button",{type:"button",class:"liste\
n","aria-label":a,"aria-pressed":i,"aria-keyshortcuts":r,title:r?`${a} [${r}]`:a,onClick:()=>o(i?null:e),children:s})}function Eu({headphones:{heard:e,hear:t}}){return n("div",{class:"line grow",children:[
n("span",{class:"heard",role:"status",children:e&&n(w,{children:`Listening to ${Cu(e)}`})}),e&&n("button",{type:"button","aria-keyshortcuts":"X",title:"[X]",onClick:()=>t(null),children:"Stop listenin\
g"})]})}var ts=v(()=>{"use strict";L();N();Zs();B();es();y()});function Ji({sends:e={}},t){return Object.hasOwn(e,t)?e[t]:void 0}function yn(e,t,o){return h("patch",$,{channel:e},t===Ge?o:{buses:{[t]:o}})}function Ou(e,t){let o=Me(e).filter(s=>Ji(s,t)),r=Object.fromEntries(
o.map(({number:s})=>[s,{sends:{[t]:null}}]));return h("patch",$,{channel:e.name},{buses:{[t]:null},layers:r})}function ns({field:e}){return e.replace(/^buses(\.[^.]+\.?)?/,"")}var $o=v(()=>{"use stric\
t";N();ee()});function Xi(e,t){if(t===Ge)return"Program";let{sends_only:o,exclude_layers:r=[],language:s,audio_description:i}=e.buses?.[t]??{};return[o&&"Sends only",r.length>0&&`Minus ${r.join(", ")}`,s,i&&"Descri\
bed"].filter(Boolean).join(" \xB7 ")||"All layers"}function xu({channel:e,bus:t,...o}){return n(Qr,{id:t,subtitle:Xi(e,t),...o,children:[n("div",{class:"strip",children:[n(Jn,{}),n(uc,{channel:e.name,
bus:t}),n(St,{label:`Volume of bus ${t}`,db:(e.buses?.[t]??e).volume_db,set:r=>yn(e.name,t,{volume_db:r})})]}),n("div",{class:"segments",children:n(Lo,{tap:{id:t},headphones:o.headphones,shortcut:o.isSelected?
"H":void 0,children:"Listen"})})]})}function Tu({channel:e,onDone:t}){let{properties:o}=_e(q("Bus"),s=>!["volume_db","exclude_layers"].includes(s)),r=s=>Nt(e).includes(s)?[{field:"name",detail:"There \
is already a bus of this name."}]:[];return n(D,{shortcut:"N",dialog:s=>n(J,{title:"New bus",hint:"It hears every layer after its fader. With Sends only, it hears just those that you send to it.",schema:{
properties:{name:{type:"string"},...o}},initial:{},submit:"Add bus",check:i=>[...Ze(i),...r(i.name)],call:({name:i="",...a})=>yn(e.name,i,a),fieldOf:ns,unfolded:!0,onClose:s,onDone:({name:i})=>t(i)}),
children:"Add bus\u2026"})}var Ui=v(()=>{"use strict";be();Se();ee();ve();gn();ts();$o();es();y()});function uf(e,t,o,r){let i=(Q.value?.find(({name:a})=>a===e)?.buses?.[t]?.exclude_layers??[]).filter(a=>a!==o);return yn(e,t,{exclude_layers:r?[...i,o]:i})}function os({channel:e,layer:t,bus:o}){let[r,
s]=[e.buses?.[o],Ji(t,o)],i=s??{volume_db:r?.sends_only?hn:0},a=!!r?.exclude_layers?.includes(t.number),l=`layer ${t.number} to ${o}`,c=p=>h("patch",T,{channel:e.name,layer:t.number},{sends:{[o]:p}});
return n("div",{class:a?"send excluded":"send",role:"group","aria-label":`Send of ${l}`,children:[n(w,{class:"small",children:o}),n(St,{label:`Level of ${l}`,db:i.volume_db,set:p=>c({volume_db:p})}),n(
"div",{class:"segments",children:[n(O,{call:c({...!s&&i,pre_fader:!i.pre_fader}),label:`Pre fader: ${l}`,pressed:!!i.pre_fader,children:"Pre"}),o!==Ge&&n(O,{class:"mute",call:()=>uf(e.name,o,t.number,
!a),inTurn:!0,label:`Exclude layer ${t.number} from ${o}`,pressed:a,children:"Exclude"}),n(O,{class:"quiet reset",call:c(null),label:`Reset the send of ${l}`,disabled:!s,children:"\xD7"}),!I.value&&i.
pre_fader&&n(P,{tone:"plain",children:"Pre"}),!I.value&&a&&n(P,{tone:"warning",children:"Excluded"})]})]})}var Hi=v(()=>{"use strict";N();Z();W();ee();fe();gn();B();$o();y()});function pf(e){return e===0?"C":`${e<0?"L":"R"}${Math.round(Math.abs(e)*100)}`}function df({channel:e,layer:t}){let o=Math.round(Math.abs(Bn(e)?.ducking_db[t.number]??0));return n(P,{tone:o>0?"warning":
"plain",title:`Ducked by layers: ${t.duck?.by_layers?.join(", ")||"none"}`,children:o>0?`Duck \u2212${o} dB`:"Duck"})}function Au({channel:e,layer:t,sendsTo:o,...r}){let{number:s}=t,i={channel:e.name,
layer:s},a=l=>r.isSelected?l:void 0;return n(Qr,{id:s,subtitle:ze(e,t),...r,children:[n("div",{class:"badges",children:t.duck&&n(df,{channel:e.name,layer:t})}),n("div",{class:"strip",children:[n(Jn,{}),
n("div",{class:"pre-fader",title:"Before the fader",children:n(cc,{...i})}),n(Rr,{...i}),n(St,{label:`Volume of layer ${s}`,db:t.volume_db,set:l=>h("patch",T,i,{volume_db:l})})]}),n(Fn,{class:"pan",label:`\
Pan of layer ${s}`,title:"Pan. Double-click for the center",min:-1,max:1,step:.05,value:t.pan??0,wording:pf,set:l=>h("patch",T,i,{pan:l})}),n("div",{class:"segments",children:[n(O,{call:h("patch",T,i,
{mute:!t.mute}),label:`Mute layer ${s}`,pressed:!!t.mute,class:"mute",shortcut:a("M"),children:"Mute"}),n(Lo,{tap:{id:s,isPreFader:!0},headphones:r.headphones,shortcut:a("P"),children:"PFL"}),n(Lo,{tap:{
id:s},headphones:r.headphones,shortcut:a("H"),children:"AFL"}),!I.value&&t.mute&&n(P,{tone:"warning",children:"Muted"})]}),o&&n(os,{channel:e,layer:t,bus:o},o)]})}var Pu=v(()=>{"use strict";N();W();ee();
fe();gn();B();Tr();ts();Hi();es();y()});function Ru({channel:e,bus:t}){let o=t===Ge,{shown:r,change:s,faults:i}=In(`Bus ${t}`,{...o?e:e.buses?.[t]},l=>yn(e.name,t,l)),a=o?_e(q("ChannelDocument"),l=>["limiter","loudness_lufs"].includes(l)):_e(
q("Bus"),l=>l!=="volume_db");return n("div",{class:"scrolls padded",children:[n("p",{class:"hint dim",children:["A change goes on air as you enter it. ",o&&"The layout is in the channel's Settings."]}),
n(fn,{schema:a,value:r,apply:s,path:"",faults:i.map(l=>({...l,field:ns(l)})),unfolded:!0})]})}var Lu=v(()=>{"use strict";be();Or();xr();ee();$o();y()});function mf({channel:e,number:t}){let[o,r]=b(!1),[s,i]=[e.layers[t],o||!I.value];return n(k,{children:[n("div",{class:"tabs",onClick:$u,children:[n("h2",{class:"grow clipped",children:["Layer ",t]}),I.
value&&n(le,{class:"tab",isOn:!i,set:()=>r(!1),shortcut:"I",children:"Processing"}),n(le,{class:"tab",isOn:i,set:()=>r(!0),shortcut:"S",children:"Sends"})]}),i?n("div",{class:"scrolls sends",tabIndex:I.
value?void 0:0,children:Nt(e).map(a=>n(os,{channel:e,layer:s,bus:a},a))},t):n(tc,{channel:e.name,layer:s},t)]})}function ff({channel:e,bus:t}){return n(k,{children:[n("div",{class:"tabs",onClick:$u,children:[
n("h2",{class:"grow",children:n(w,{children:`Bus ${t}`})}),I.value&&n(le,{class:"tab",isOn:!0,set:()=>{},shortcut:"I",children:"Setup"})]}),I.value?n(Ru,{channel:e,bus:t}):n("p",{class:"padded dim",children:Xi(
e,t)}),t===Ge?n(ii,{channel:e.name}):n("div",{class:"padded",children:n(O,{class:"danger",call:Ou(e,t),confirm:!0,children:"Remove bus"})})]})}function Du({channel:e,selected:t}){return n("aside",{class:"\
panel side strip-side","aria-label":"Selected strip",children:t===null?n(M,{title:"No strip is selected"}):typeof t=="number"?n(mf,{channel:e,number:t}):n(ff,{channel:e,bus:t},t)})}var $u,Mu=v(()=>{"u\
se strict";L();W();ee();fe();B();vo();Ui();si();$o();Hi();Lu();y();$u=({target:e})=>e.closest("button")?.focus()});function Nu({channel:e}){let[t,o]=[Me(e),Nt(e)],r=[...t.map(({number:m})=>m),...o],s=ku(e.name,r),[i,a]=[hf(e.name),gf(e.name)],l=i.value??xt(e)?.number??Ge,c=o.find(m=>m===a.value)??o[1];he(()=>{i.value=
l,a.value=c??null},[c]);let p=r.indexOf(l),u=m=>({isSelected:m===l,shortcut:m===r[p+1]?"K":m===r[p-1]?"J":void 0,select:()=>{i.value=m,typeof m=="string"&&m!==Ge&&(a.value=m)},headphones:s});return n(
"div",{class:"with-side",children:[n("div",{class:"mixer",children:[n("section",{class:"panel","aria-label":"Layers",children:[n("header",{children:[n("h2",{children:"Layers"}),n(Eu,{headphones:s}),c&&
n("label",{class:"line dim",children:["Sends to",n("select",{value:c,onChange:({currentTarget:m})=>a.value=m.value,children:o.map(m=>n("option",{children:m},m))})]})]}),t.length===0?n(M,{title:"This c\
hannel has no layers yet"}):n("ul",{class:"strips",children:t.map(m=>n(Au,{channel:e,layer:m,sendsTo:c,...u(m.number)},m.number))})]}),n("section",{class:"panel buses","aria-label":"Buses",children:[n(
"header",{children:[n("h2",{class:"grow",children:"Buses"}),n(Tu,{channel:e,onDone:m=>u(m).select()})]}),n("ul",{class:"strips",children:o.map(m=>n(xu,{channel:e,bus:m,...u(m)},m))})]})]}),n(Du,{channel:e,
selected:p<0?null:l})]})}var hf,gf,Iu=v(()=>{"use strict";L();Z();ee();B();Ui();Pu();ts();Mu();y();hf=rt(null),gf=rt(null)});function Wi({layers:e={}}){return Object.entries(e).map(([o,r])=>({...r,number:Number(o)})).sort((o,r)=>r.number-o.number)}function Fu({channel:e,scene:t,selected:o,select:r}){let[s,i]=[{channel:e,scene:t.
name},Wi(t)],a=(c,p)=>h("patch",Et,s,{layers:{[c]:p}}),l=({field:c})=>c.replace(/^layers\.\d+\./,"");return n("section",{class:"panel","aria-label":"Layers of the scene",children:[n("header",{children:[
n("h2",{class:"grow",children:["Layers of ",t.name]}),n(D,{dialog:c=>n(J,{title:`New layer of ${t.name}`,schema:{properties:{layer:{type:"integer"},source:q("Source")}},initial:{layer:(i[0]?.number??0)+
10},submit:"Add layer",check:p=>i.some(({number:u})=>u===p.layer)?[{field:"layer",detail:"The scene has this layer already."}]:Mn(p),call:({layer:p,source:u})=>a(p,{source:u}),fieldOf:l,onClose:c,onDone:({
layer:p})=>r(p)}),children:"Add layer\u2026"}),n(D,{dialog:c=>n(J,{title:`Scene ${t.name}`,schema:_e(q("Scene"),p=>p!=="layers"),initial:{...t},submit:"Save",call:(p,u)=>h("patch",Et,s,Oe(u,p)),unfolded:!0,
onClose:c}),children:"Scene settings\u2026"}),n(O,{class:"danger steady",call:h("delete",Et,s),confirm:!0,children:"Remove scene"})]}),n(wt,{class:"scene-layers",headings:["Layer","Source"],children:i.
map(({number:c,...p})=>n("tr",{children:[n("th",{scope:"row",children:n(le,{isOn:c===o,set:()=>r(c),children:c})}),n("td",{children:n(w,{children:De(p.source)})}),n("td",{children:n("div",{class:"line",
children:[n(D,{class:"quiet",label:`Edit layer ${c}`,dialog:u=>n(J,{title:`Layer ${c} of ${t.name}`,schema:q("Layer"),initial:p,submit:"Save",call:(m,f)=>a(c,Oe(f,m)),fieldOf:l,onClose:u}),children:"E\
dit\u2026"}),n(O,{class:"danger steady",call:a(c,null),label:`Remove layer ${c}`,confirm:!0,children:"Remove"})]})})]},c))})]})}var qi=v(()=>{"use strict";N();be();Se();Ye();fe();ve();B();qn();X();y()});function Bu({channel:e,scene:t,selected:o,select:r}){let[s,i]=b(!1),[a,l]=b(""),[c,p]=b(25),u={channel:e.name},m=f=>h("post",`${$}/switcher/take`,u,{transition:f});return n("section",{class:t?"monitor\
 panel cued":"monitor panel","aria-label":"Preview",children:[n("header",{children:[n("h2",{children:"Preview"}),n(w,{class:"grow",children:t?.name??""})]}),n("div",{class:"stage",children:[n(Qe,{path:t&&
h("get",`${$}/switcher/preview.jpg`,{...u,query:{height:360}}).path,label:"The scene in preview",rate:12,placeholder:t?"No picture":"No scene is in preview"}),t&&s&&!de.value&&n("div",{class:"frame",style:_r(
e),children:[n(wr,{}),n(Cr,{layers:Wi(t),placing:(f,d)=>h("patch",Et,{...u,scene:t.name},{layers:{[f]:{rect:d}}}),selected:o,select:r},t.name)]})]}),I.value&&n("div",{class:"controls",children:n("div",
{class:"line wraps",children:[n(le,{isOn:s,set:i,shortcut:"A",children:"Arrange"}),n("select",{"aria-label":"Transition",value:a,onChange:({currentTarget:f})=>l(f.value),children:[n("option",{value:"",
children:"The scene's own"}),yf.map(f=>n("option",{value:f,children:F(f)}))]}),a&&n("input",{class:"short",type:"number","aria-label":"Frames",title:"Frames",min:1,value:c,onKeyDown:({key:f,currentTarget:d})=>f===
"Enter"&&d.blur(),onChange:({currentTarget:f})=>p(f.valueAsNumber||c)}),n(O,{call:m({type:"cut"}),shortcut:"C",disabled:!t,inTurn:!0,children:"Cut"}),n(O,{class:"take grow",call:m(a?{type:a,frames:c}:
void 0),shortcut:"T",disabled:!t,inTurn:!0,children:"Take"})]})})]})}var yf,Ju=v(()=>{"use strict";L();N();Z();W();fe();B();Wt();X();oi();qi();y();yf=["mix","move","dip","wipe","push","slide"]});function bf({channel:e,scenes:t}){return n(D,{shortcut:"N",dialog:o=>n(J,{title:"Save what is on air as a scene",schema:{properties:{name:{type:"string"},replace:{type:"boolean",title:"Replace a scene\
 of this name"}}},initial:{},submit:"Save scene",check:r=>!r.replace&&t.some(({name:s})=>s===r.name)?[{field:"name",detail:"A scene has this name already."}]:Ze(r),call:({name:r})=>h("post",`${Et}/sav\
e`,{channel:e,scene:r}),onClose:o}),children:"Save from air\u2026"})}function Sf({channel:e,scenes:t}){let{program:o,preview:r}=e.status.switcher;return n(k,{children:[n("div",{class:"key-row",role:"g\
roup","aria-label":"Program row",children:[n("h3",{children:"Program"}),t.map(({name:s})=>n(O,{class:"program",call:h("post",`${Et}/take`,{channel:e.name,scene:s},{transition:{type:"cut"}}),pressed:s===
o,children:s},s))]}),n("div",{class:"key-row",role:"group","aria-label":"Preview row",children:[n("h3",{children:"Preview"}),t.map(({name:s},i)=>n(O,{class:"preview",call:h("put",`${$}/switcher`,{channel:e.
name},{preview:s}),pressed:s===r,shortcut:vf[i],inTurn:!0,children:s},s))]})]})}function Xu({channel:e}){let[t,{program:o,preview:r,error:s}]=[{channel:e.name},e.status.switcher],{value:[i,a]=[[],[]]}=me(
u=>Promise.all([H(h("get",`${$}/scenes`,t),u),H(h("get",`${$}/macros`,t),u)]),[e.name,sn(e.name).value]),[l,c]=b(),p=i.find(({name:u})=>u===r);return n("div",{class:"desk gallery",children:[n("div",{class:"\
monitors",children:[n(Bu,{channel:e,scene:p,selected:l,select:c}),n(Er,{channel:e,title:o??"",layer:xt(e)}),n(Xn,{channel:e})]}),I.value&&n("section",{class:"panel","aria-label":"Scenes",children:[n("\
header",{children:[n("h2",{class:"grow",children:"Scenes"}),n(bf,{channel:e.name,scenes:i})]}),n(Y,{children:s}),i.length>0?n(Sf,{channel:e,scenes:i}):n(M,{title:"This channel has no scenes yet",children:n(
"p",{children:"Build a look in the Live view, and save it from air."})}),a.length>0&&n("div",{class:"key-row",role:"group","aria-label":"Macros",children:[n("h3",{children:"Macros"}),a.map(({name:u})=>n(
O,{call:h("post",`${$}/macros/{macro}/run`,{...t,macro:u}),children:u},u))]})]}),p&&n(Fu,{channel:e.name,scene:p,selected:l,select:c})]})}var vf,Uu=v(()=>{"use strict";L();N();se();Z();W();Se();ee();fe();
ve();oe();B();vo();yo();qi();Ju();y();vf="DFGHJKL"});function ji(){let e=["layers","outputs","schedule","buses","scenes","macros","highlights"];return _e(q("ChannelDocument"),t=>!e.includes(t))}function _f(e,t){let o=Oe(e,t);return"transfer"in o?{...o,blend_space:t.
blend_space??null}:o}function wf({channel:e}){let t={channel:e.name};return n(k,{children:[n(D,{class:"quiet",dialog:o=>n(J,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio cha\
nnels, clock or epoch restarts its streams.",schema:ji(),initial:{...e},submit:"Save",adjust:(r,{transfer:s})=>r.transfer===s?r:{...r,blend_space:null},call:(r,s)=>h("patch",$,t,_f(s,r)),unfolded:!0,onClose:o}),
children:"Settings"}),ft.value&&n(D,{class:"quiet",dialog:o=>n(J,{title:`Delete ${e.name}`,hint:"It goes off air at once, and its layers, outputs and schedule are lost. Its as-run log stays. Type its \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===e.name?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",$,t),onClose:o,
onDone:()=>location.hash="#/"}),children:"Delete\u2026"})]})}function Wu({name:e,view:t="live"}){let o=Q.value??[],[r,s]=[o.find(i=>i.name===e),Hu.get(t)??Si];return r?n(k,{children:[n("div",{class:"b\
ar channel-bar",children:[n("div",{class:"chooser",children:[n("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:i})=>location.hash=it(i.value,t),children:o.map(({name:i})=>n("option",
{children:i},i))}),n(w,{children:e})]}),n("nav",{"aria-label":"Views of the channel",children:[...Hu.keys()].map((i,a)=>n(po,{href:it(e,i),isCurrent:i===t,shortcut:String(a+1),children:F(i)}))}),n("di\
v",{class:"badges grow",children:[n(br,{channel:r}),Object.values(r.outputs).map(i=>n(qt,{output:i,named:!0}))]}),n("span",{class:"dim figure",children:sr(r)}),n(wf,{channel:r})]}),n(s,{channel:r})]}):
n(M,{title:`There is no channel ${e}`,children:n("a",{href:"#/",children:"Go to the overview"})})}var Hu,Gi=v(()=>{"use strict";N();Z();W();be();Se();Ye();ee();Bt();ve();B();X();Yl();jt();wc();Ci();$c();
wu();Iu();Uu();y();Hu=new Map(Object.entries({live:Si,rundown:_u,graphics:zl,outputs:Tc,sound:Nu,switcher:Xu,replay:Lc}))});var ju,qu=v(()=>{ju=`<h1>The console</h1>
<p>Open the server&#39;s address, such as http://127.0.0.1:9400, in a window at least 1024 pixels wide. The console is tested
in Chromium. It uses only the public API, so a script can do whatever it does. To see how, right-click a button, or use
<strong>Copy as curl</strong> at the foot of a dialog or of the page.</p>
<p>Red is on air, green is cued, and orange is a fault. Times are in the browser&#39;s time zone, which the clock names, unless
a field names another. A button that would take something off air asks for a second press, and a double click counts as
one press. A template&#39;s <strong>Stop</strong> does not ask, since it is timed by eye.</p>
<table>
<thead>
<tr>
<th>View</th>
<th>What it is for</th>
</tr>
</thead>
<tbody><tr>
<td>Overview</td>
<td>Every channel, with its picture, meters, time left, alarms and outputs. A red edge means that it is being sent or watched. Below are the as-run logs of deleted channels</td>
</tr>
<tr>
<td>Live</td>
<td>A channel&#39;s preview, program, layers and sound, and an inspector for the selected layer</td>
</tr>
<tr>
<td>Rundown</td>
<td>A channel&#39;s schedule <span class="dim">(docs/reference/schedule.md)</span> and playlists <span class="dim">(docs/reference/playlists.md)</span>, and its as-run log</td>
</tr>
<tr>
<td>Graphics</td>
<td>A form for each template <span class="dim">(docs/reference/templates.md)</span>, with play, update and stop</td>
</tr>
<tr>
<td>Outputs</td>
<td>Where a channel is sent or recorded</td>
</tr>
<tr>
<td>Sound</td>
<td>A channel&#39;s sound <span class="dim">(docs/reference/sound.md)</span> mixer, with a strip for each layer and each bus</td>
</tr>
<tr>
<td>Switcher</td>
<td>A channel&#39;s scenes <span class="dim">(docs/reference/scenes.md)</span> in a preview and a program row, and its macros</td>
</tr>
<tr>
<td>Replay</td>
<td>Replays <span class="dim">(docs/reference/replay.md)</span> and highlights, from the keyboard</td>
</tr>
<tr>
<td>Media</td>
<td>The library of files that all channels play from, the facts about each, and buckets</td>
</tr>
<tr>
<td>Recordings</td>
<td>What is being recorded, and what has been</td>
</tr>
<tr>
<td>Tokens</td>
<td>Who may use the server</td>
</tr>
<tr>
<td>Webhooks</td>
<td>Where events are posted</td>
</tr>
<tr>
<td>API</td>
<td>Every route and field</td>
</tr>
<tr>
<td>Guide</td>
<td>This page, which needs no internet</td>
</tr>
</tbody></table>
<p>Forms take a time as <code>0:30</code> or <code>1:02:03.5</code>, a time of day as <code>6:00</code>, a bit rate as <code>6M</code> or <code>128k</code>, a format as
<code>640x360p25</code>, and a comma as the decimal point. A refused value goes back to what it was, and the reason stays at the foot
of the page.</p>
<p>Searches ignore letter case and accents, and find names as macOS spells them.</p>
<h2>Signing in</h2>
<p>A server with tokens <span class="dim">(docs/running/security.md)</span> asks for one. The console keeps it until the tab closes, or until you
sign out if you tick <strong>Stay signed in</strong>. <strong>Sign out</strong> signs out every tab of the browser. A viewer sees no controls, and
only an admin makes and deletes channels, tokens and webhooks. A copied command has <code>$LAMINA_TOKEN</code> in the token&#39;s place.</p>
<h2>Live</h2>
<p>Preview, the transport and the inspector belong to the selected layer. A file that is dropped on a layer is cued there,
and waits for <strong>Take</strong>. On the layer of the schedule, or of a playlist that plays, it is added last instead. <strong>Cue\u2026</strong>
takes any other source, such as a file by its <strong>URL</strong> or another channel with a <strong>Delay</strong>, and any transition. A file from the desktop is uploaded first.</p>
<p><strong>Off air</strong> clears only the layer&#39;s source. Its placing, its key and its cue stay, and an automatic cue then waits for
<strong>Take</strong>. <strong>Remove layer</strong> removes all of it. Each layer&#39;s row says if a fallback or a backup feed is on air. Its two
meter bars show the loudest odd and the loudest even sound channel.</p>
<p>The inspector, the faders and <strong>Arrange</strong> act on air at once. Typed text counts on Enter or when you leave the field,
and an emptied number goes back to its default. A choice that needs a second field, such as a fallback&#39;s file, waits
until you have given that too.</p>
<p>A logo leaves the picture during breaks if you tick <strong>Hide in breaks</strong>, under <strong>Picture</strong>. Its row then says so. A feed&#39;s
<strong>Fallback on</strong>, and what a feed or a route does with SCTE-35 cues, are under <strong>Source</strong>, in <strong>More</strong>.</p>
<p>With <strong>Arrange</strong> on, drag a layer or its handles on the program. A corner keeps the shape. Edges and centers snap to the
frame, the safe areas (EBU R 95) and other layers, unless Alt is held. Arrow keys nudge the selected layer, and Escape puts it back. The
box is the layer&#39;s <code>rect</code>, before any rotation. A layer that fills the frame has a box only while it is selected.</p>
<p>The program comes over WebRTC <span class="dim">(docs/reference/webrtc.md)</span>, at its full rate, and <strong>Listen</strong> plays its sound. Where that cannot connect, and on
the manual clock, it comes as single pictures.</p>
<p><strong>Cameras</strong> lists the channel&#39;s guests, and the OMT and NDI sources on the network. <strong>Cue</strong> cues one on the selected layer.
<strong>Invite\u2026</strong> makes a guest&#39;s link, which <strong>Copy link</strong> gives you to send.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>T</code></td>
<td>Take</td>
<td><code>J</code>, <code>K</code></td>
<td>Select the layer below, or above</td>
</tr>
<tr>
<td><code>C</code></td>
<td>Cue a source</td>
<td><code>N</code></td>
<td>Add a layer</td>
</tr>
<tr>
<td><code>P</code>, <code>L</code>, <code>M</code></td>
<td>Pause, loop, mute</td>
<td><code>A</code>, <code>S</code>, <code>H</code></td>
<td>Arrange, safe areas, listen</td>
</tr>
<tr>
<td><code>Delete</code>, twice</td>
<td>Off air</td>
<td><code>I</code>, <code>B</code>, <code>G</code></td>
<td>Inspector, media bin, cameras</td>
</tr>
<tr>
<td><code>0</code> to <code>7</code></td>
<td>The overview, and a channel&#39;s views</td>
<td><code>?</code></td>
<td>Lists the keys of any view</td>
</tr>
</tbody></table>
<h2>Rundown</h2>
<p>The timeline&#39;s <strong>Schedule</strong> lane shows the plan, with each break as a purple strip. The plan does not follow a hold or
an early take. The <strong>On air</strong> lane and the line above the list show what really plays: an event, a break, an override or
filler, and whether the schedule is held. A playlist is drawn as far as its order and lengths are known, without the
overlap of transitions.</p>
<p>The schedule&#39;s events are listed in order of time. A time in bold is a hard start, and the others follow on. A repeat
stays with its follow-ons, and they are listed once, at the airing that is running or comes next. The timeline
shows each episode of a playlist as the guide <span class="dim">(docs/reference/schedule.md)</span> has it. Above the list, the
console names the files that are due within two hours and cannot play, and says when the last event ends if that is
within two days.</p>
<table>
<thead>
<tr>
<th>Badge</th>
<th>Meaning. Point at it for the particulars</th>
</tr>
</thead>
<tbody><tr>
<td>Now, Next</td>
<td>The event on air, and the one that <strong>Take next</strong> would start</td>
</tr>
<tr>
<td>Repeats</td>
<td>It starts at the same time on several days, or again and again through a day. Its times are in the schedule&#39;s time zone, which <strong>Settings\u2026</strong> sets</td>
</tr>
<tr>
<td>Follows a repeat</td>
<td>It airs each time that the repeat above it does</td>
</tr>
<tr>
<td>2 breaks</td>
<td>It stops for breaks: its own, or those of its file in the library</td>
</tr>
<tr>
<td>Advert</td>
<td>It is left out of the guide, where its time counts toward the event just before it</td>
</tr>
<tr>
<td>Gap, Overlap, Trim, Missing, Unplayable, Late, Subtitles</td>
<td>The check before air <span class="dim">(docs/reference/schedule.md)</span> has found this. A date means that it does not concern the airing that is listed. <strong>To check</strong> lists only suc\
h events</td>
</tr>
</tbody></table>
<p><strong>Break now\u2026</strong> starts a break <span class="dim">(docs/reference/schedule.md)</span> of the length that you give, and the line above the list
counts it down. <strong>Return</strong> ends any break early, or calls off one that is about to start. <strong>Settings\u2026</strong> names the folder
of <strong>Spots</strong> that fill each break, and the <strong>Slate</strong> that takes the rest. An event&#39;s or an item&#39;s own volume, fit and
advert mark are under <strong>More</strong> in its form.</p>
<p>Drag a file in from the bin, or drag a row to another place. Each row also has arrows. In a schedule only follow-ons
move, and none in a way that would shift the event on air. To move a hard start, edit it. A list that is empty or has
run out starts what is added at once, and the bin&#39;s button then reads <strong>Play</strong>. <strong>Remove\u2026</strong> takes a whole schedule or
playlist off air and deletes it. Its files and the as-run log stay.</p>
<p><strong>Import\u2026</strong> shows what the chosen file would add, replace and remove, and imports nothing until it has shown that. If
someone changes the list meanwhile, it shows the new outcome. A playlist is replaced whole. A schedule&#39;s import is named
after its file, so it replaces the earlier one of that name <span class="dim">(docs/reference/import.md)</span>, unless that
is for other days. Change <strong>Name</strong> to keep both.</p>
<p><strong>As-run log</strong> shows one day, the latest entry first. An entry that runs through midnight is on both days. Each has
the integrated loudness of the <code>main</code> bus. Point at that for the true peak.</p>
<h2>Graphics</h2>
<p>Choose a template and a layer, fill in the form, and press <strong>Play</strong>. What you type is kept for each channel and template
until you reload the page. The form follows its template to wherever it is on air, even in a playlist or the schedule,
and shows an OGraf graphic&#39;s step. If the template is cued, <strong>Update</strong> changes the cue, and <strong>Play</strong> takes it.</p>
<h2>Outputs</h2>
<p>The presets add an output for YouTube, SRT, UDP, HLS, OMT, NDI, a replay buffer or a recording, and ask only for what that needs.
<strong>Edit\u2026</strong> has all the other settings <span class="dim">(docs/reference/outputs.md)</span>, and a stream goes on through a change of
them. An SRT listener waits until a receiver calls it, which is not a fault.</p>
<p><strong>Switch off</strong> stops an output and keeps its settings, until you press <strong>Switch on</strong>. A recording then goes on in a new
file.</p>
<p>An HLS output&#39;s <strong>URL</strong>, or a recording&#39;s <strong>Upload URL</strong>, pushes <span class="dim">(docs/reference/push.md)</span> it to an origin. Its row then says
how many files are waiting and for how long, and quotes the origin if it refuses. <strong>Subtitles</strong> are under <strong>More</strong>, and a
picture&#39;s <strong>Rate</strong> and <strong>Burn subtitles</strong> are under <strong>Video</strong>, in <strong>More</strong>.</p>
<p>An HLS output whose <strong>Segments</strong> are fMP4 also has <strong>Copy DASH URL</strong>. <strong>Copy URL</strong> leaves out a stream&#39;s key or passphrase. For a
recording it names the file that is being written. On a server with tokens, a URL of the server itself is signed, and
works for a day.</p>
<h2>Sound</h2>
<p>Each layer and each bus <span class="dim">(docs/reference/sound.md)</span> has a strip, and every change acts on air at once. Select a strip to see
the rest of it at the side: a layer&#39;s <strong>Processing</strong> and all its <strong>Sends</strong>, or a bus&#39;s <strong>Setup</strong>. This selection is apart
from the one in Live. A layer&#39;s thin meter bar is its level before the fader. Double-click a fader for 0 dB, or a pan for
the center.</p>
<p>The foot of each layer&#39;s strip is its send to one bus. Choose that with <strong>Sends to</strong>, or by selecting the bus.</p>
<table>
<thead>
<tr>
<th>Control</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>PFL</strong>, <strong>AFL</strong></td>
<td>Listens to a layer before, or after, its fader, mute, pan and ducking</td>
</tr>
<tr>
<td><strong>Listen</strong></td>
<td>Listens to a bus. One strip is heard at a time, in this browser only, until you leave the view</td>
</tr>
<tr>
<td><strong>Duck</strong></td>
<td>Shows how far other layers turn this one down now</td>
</tr>
<tr>
<td><strong>Pre</strong></td>
<td>Takes the send before the fader, so the bus hears the layer even while it is muted</td>
</tr>
<tr>
<td><strong>Exclude</strong></td>
<td>Keeps the layer out of the bus, whatever its send says. This makes a mix-minus</td>
</tr>
<tr>
<td><strong>\xD7</strong></td>
<td>Removes the send. The bus then hears the layer after its fader, unless it excludes it or is <strong>Sends only</strong></td>
</tr>
<tr>
<td><strong>Remove bus</strong></td>
<td>Removes it and the layers&#39; sends to it. It is refused while an output, a route or a cue names the bus</td>
</tr>
</tbody></table>
<p>To send a bus somewhere, <strong>Edit\u2026</strong> an output, and add a track under <strong>Audio</strong>.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>J</code>, <code>K</code></td>
<td>Select the strip before, or after</td>
<td><code>M</code></td>
<td>Mute</td>
</tr>
<tr>
<td><code>P</code></td>
<td>Listen before the fader</td>
<td><code>I</code>, <code>S</code></td>
<td>Processing or setup, sends</td>
</tr>
<tr>
<td><code>H</code>, <code>X</code></td>
<td>Listen, stop listening</td>
<td><code>N</code></td>
<td>Add a bus</td>
</tr>
</tbody></table>
<h2>Switcher</h2>
<p>Build a look in the Live view, and keep it with <strong>Save from air\u2026</strong>. A button in the preview row puts that scene in preview,
and <strong>Take</strong> swaps it with the program. A button in the program row cuts to it at once.</p>
<p>Below are the layers of the scene in preview. Editing them, or dragging them with <strong>Arrange</strong>, changes the scene and not
what is on air. <strong>Scene settings\u2026</strong> has its own transition, which may be a stinger.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>D</code>, <code>F</code>, <code>G</code>, <code>H</code>, <code>J</code>, <code>K</code>, <code>L</code></td>
<td>Put the first seven scenes in preview</td>
<td><code>A</code></td>
<td>Arrange</td>
</tr>
<tr>
<td><code>T</code>, <code>C</code></td>
<td>Take with the transition, or cut</td>
<td><code>N</code></td>
<td>Save from air</td>
</tr>
</tbody></table>
<h2>Replay</h2>
<p>Every channel with a replay buffer is a camera here. A replay plays on the <strong>Layer</strong> that the view names, which at first is
above all others, and clears itself at its mark out. <strong>Follow motion</strong> makes the next one in smooth slow motion.</p>
<table>
<thead>
<tr>
<th>Key</th>
<th>Does</th>
<th>Key</th>
<th>Does</th>
</tr>
</thead>
<tbody><tr>
<td><code>Z</code>, <code>X</code>, <code>C</code>, <code>V</code>, <code>B</code></td>
<td>Choose a camera, which on air changes the angle</td>
<td><code>Q</code>, <code>W</code>, <code>E</code>, <code>L</code></td>
<td>Play at 25, 50, 75 or 100 %</td>
</tr>
<tr>
<td><code>I</code>, <code>O</code></td>
<td>Mark in, mark out</td>
<td><code>J</code>, <code>K</code></td>
<td>Play backward, pause or resume</td>
</tr>
<tr>
<td><code>M</code></td>
<td>Mark the last seconds</td>
<td><code>,</code>, <code>.</code></td>
<td>Step back, step on</td>
</tr>
<tr>
<td><code>R</code>, <code>P</code></td>
<td>Play the last seconds, or the last highlight</td>
<td><code>T</code></td>
<td>Go back to live</td>
</tr>
</tbody></table>
<h2>Media</h2>
<p><strong>Upload\u2026</strong>, or a drop from the desktop, puts files into the folder that is shown. Type a new folder&#39;s name to upload
into it. Uploads go on while you use other views. If a name is taken, the upload waits until you choose <strong>Replace</strong> or
<strong>Cancel</strong>.</p>
<p>If you delete a file that is still to air, the console says where it is needed, and offers <strong>Delete anyway</strong>.</p>
<p>Each row names the languages of the file&#39;s subtitle tracks, or a track&#39;s format if it states no language.</p>
<p><strong>Facts\u2026</strong> stores a file&#39;s title, series, episode, rating, image, trims and break points, for every airing of it. The
search finds a file by its title and its series too.</p>
<p><strong>Bucket\u2026</strong> shows a folder like <code>s3://library/series</code> in the library&#39;s place, here and in each media bin, until you press
<strong>Library</strong>. Its files are dragged and added in the same way, and have facts too. This view says how much of each is in
the server&#39;s cache.</p>
<h2>Recordings</h2>
<p>Start a recording <span class="dim">(docs/reference/recordings.md)</span> with <strong>Record</strong> in a channel&#39;s Outputs view. <strong>Stop</strong>, there or in this
view, completes its file and removes the output. Editing a running recording completes its file too, and goes on under
the next free name, such as <code>take1-2.mp4</code>.</p>
<table>
<thead>
<tr>
<th>Button</th>
<th>Effect</th>
</tr>
</thead>
<tbody><tr>
<td><strong>Play</strong></td>
<td>Plays it in the page, if the browser can. The preset&#39;s MP4 suits browsers. For one that does not, such as MXF or ProRes, use <strong>Copy URL</strong> and a player such as VLC</td>
</tr>
<tr>
<td><strong>Download</strong></td>
<td>Saves it, as far as it is written</td>
</tr>
<tr>
<td><strong>Cue\u2026</strong></td>
<td>Cues it on a layer, where it waits for <strong>Take</strong></td>
</tr>
<tr>
<td><strong>Delete</strong></td>
<td>Deletes it, unless it is being written or played</td>
</tr>
</tbody></table>
<p>A file whose output has an <strong>Upload URL</strong> is marked <strong>To upload</strong>, <strong>Uploading</strong>, <strong>Uploaded</strong> or <strong>Upload failing</strong>. Point
at the mark for the address and the reason.</p>
<p>A token that is limited to some channels does not have this view.</p>
<h2>Tokens</h2>
<p>An admin of all channels makes and deletes tokens here. Each has a role <span class="dim">(docs/running/security.md)</span>, and may be
limited to some channels. A new token&#39;s secret is shown until you press <strong>Done</strong> or reload the page, and never again.</p>
<p>On a server with no tokens, whoever can connect is an admin. The first token is therefore an admin&#39;s, and the tab that
makes it is signed in with it. From then on every other browser and script needs a token, and every player a signed URL.
If that secret is lost, <code>lamina token NAME --role admin</code> on the server replaces it.</p>
<h2>Webhooks</h2>
<p>An admin of all channels chooses here which events <span class="dim">(docs/reference/control.md)</span> are posted where. Each row counts the
events that were delivered, are queued, have failed, or were dropped from a full queue, and has the last fault. A secret
is never shown again, and stays as it is unless you change that field.</p>
<h2>API</h2>
<p>The search finds routes by their paths and summaries, and by the names of their parameters and fields. Each example has
this server&#39;s address, and <code>$LAMINA_TOKEN</code> if the server has tokens.</p>
<h2>When the server goes away</h2>
<p>The page says so within 6 s, grays out and takes no input. A server that is starting or stopping counts as away. The page
comes back by itself, and keeps what you typed and the field that you were in.</p>
<p>The windows of one browser share one stream of events, and one window at a time can <strong>Listen</strong>. While it does, the
picture is held back to match the sound. A proxy must not buffer
<code>/v1/events</code> or <code>sound.wav</code>.</p>
`});function Gu(){return n("div",{class:"page narrow",tabIndex:0,children:n("article",{class:"manual",dangerouslySetInnerHTML:{__html:ju}})})}var Ku=v(()=>{"use strict";qu();y()});function Vu(){let e=Q.value?.map(({name:o})=>o).join(),{value:t}=me(o=>H(h("get","/v1/as-run",{}),o),[e]);return t?.filter(o=>o.channel_removed)}function Ki(){let e=Vu();return e?.length?n("p",{class:"\
dim",children:["As-run logs of deleted channels:",e.map(({channel:t},o)=>n(k,{children:[o>0?", ":" ",n("a",{href:`#/as-run/${t}`,children:t})]}))]}):null}function zu({name:e}){let t=Vu(),o=t?.find(({channel:r})=>r===
e);return o?n("div",{class:"with-side",children:n("section",{class:"panel grow","aria-label":`As-run log of ${e}`,children:[n("header",{children:[n("h2",{children:"As-run log"}),n("span",{class:"grow",
children:`${e}, from ${Ce(o.first_start)} to ${Ce(o.last_start)}`}),ft.value&&n(D,{class:"quiet danger",dialog:r=>n(J,{title:`Clear the log of ${e}`,hint:"All of its days are lost. Type the channel's \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Clear log",check:s=>s.name===e?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",`${$}/as-run`,{channel:e}),
onClose:r,onDone:()=>location.hash="#/"}),children:"Clear\u2026"})]}),n(Hr,{channel:e,at:o.last_start})]})}):t?n(M,{title:"No deleted channel of this name has an as-run log"}):null}var Vi=v(()=>{"use \
strict";N();se();Z();W();Se();ve();oe();B();X();Ei();y()});function rs({route:e,path:t,disabled:o,onDeleted:r}){let[s,i]=b();return nt.value?n(k,{children:[n(O,{class:"quiet danger",label:`Delete ${t}`,call:h("delete",e,{path:t}),confirm:!0,disabled:o,onReply:a=>{
a?.status===409?i(a.message):a?z(a):r()},children:"Delete"}),s&&n(J,{title:`Delete ${t}`,hint:`${s.replace(/^path: |(\. Take it out|; take it off) there first.*$/g,"").replaceAll("`","")}. If you dele\
te it anyway, it will not air.`,schema:{properties:{}},initial:{},submit:"Delete anyway",call:()=>h("delete",e,{path:t,query:{force:!0}}),onClose:()=>i(void 0),onDone:r})]}):null}var zi=v(()=>{"use st\
rict";L();N();W();Se();fe();oe();y()});function Yu({video:e,audio:[t],subtitles:o}){let[r=0,s=1]=e?.rate?.split("/").map(Number)??[],i=r?`${e?.interlaced?"i":"p"} ${Number((r/s).toFixed(2))}`:"",a=e&&`${e.width}\xD7${e.height}${i} ${e.codec}${e.
alpha?" alpha":""}`,l=o.map(({language:p,codec:u})=>p??u).join(", "),c=[t&&`${t.channels} ch ${t.codec}`,l&&`Subtitles: ${l}`];return[a,c.filter(Boolean).join(" \xB7 ")].filter(Boolean).join(`
`)}function kf(){let{files:e}=Fe.value;return ue(()=>{let t=e.flatMap(({path:o})=>[...o.matchAll(/\//g)].map(({index:r})=>o.slice(0,r+1)));return[...new Set(t)].sort()},[e])}function Ef({folders:e,typed:t,
set:o}){return n(k,{children:[n("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a name for a new one.",list:"folders",value:t,
onInput:({currentTarget:r})=>o(r.value)}),n("datalist",{id:"folders",children:e.map(r=>n("option",{value:r.normalize()}))})]})}function Of({channel:e}){let t=o=>Hn(e,o,mr);return n("section",{class:"t\
argets","aria-label":e.name,children:[n("h3",{children:n(w,{children:e.name})}),Me(e).reverse().map(o=>n("div",{class:"line",...t(o.number),children:[n("span",{class:"figure dim",children:o.number}),n(
w,{class:"grow",children:o.source?.type==="playlist"?De(o.source):ze(e,o)}),o.next&&n(P,{tone:"cued",children:De(o.next.source)})]},o.number)),n("div",{class:"line dim",...t(Ke(e)),children:"New layer"})]})}
function xf({cached_bytes:e,size_bytes:t}){return e===0?"":e<t?`${Math.floor(100*e/t)}% cached`:"Cached"}function Tf({folder:e}){let[t,o]=b("");return n("section",{class:"panel","aria-label":"Media",children:[
n("header",{children:[n("h2",{children:"Bucket"}),n(w,{children:e}),n(Co,{value:t,set:o}),n(wo,{})]}),n(Mr,{folder:e,search:t,children:r=>n(k,{children:[n(Nr,{stored:r}),n("span",{class:"dim",children:xf(
r)}),n("span",{class:"figure dim length",children:Dt(r.size_bytes)}),n(gi,{path:r.url,stored:r,onSaved:()=>fi.value++})]})})]})}function Af(){let[e,t]=b(""),[o,r]=b(""),[s,i]=[kf(),o&&o.replace(/\/?$/,
"/")],a=s.find(c=>c.normalize()===i.normalize())??i,l=Ir(e,a);return n("section",{class:"panel","aria-label":"Media",children:[n("header",{children:[n("h2",{children:"Media"}),n(Ef,{folders:s,typed:o,
set:r}),n(Co,{value:e,set:t}),n("span",{class:"dim figure",children:ae(l.length,"file")+(Fe.value.isWhole?"":"\u2026")}),n(wo,{}),n(Br,{folder:a})]}),n(Jr,{folder:a,children:n(Fr,{files:l,isMarked:!0,
children:c=>n(k,{children:[n("span",{class:`facts ${c.error?"faulty":"dim"}`,title:c.error??Yu(c),children:c.error??Yu(c)}),n("span",{class:"figure dim length",children:Dt(c.size_bytes)}),n(gi,{path:c.
path,stored:c,onSaved:()=>{Rn()}}),n(rs,{route:"/v1/media/{path}",path:c.path,onDeleted:()=>{Rn()}})]})})})]})}function Zu(){return n("div",{class:"with-side",children:[Kt.value?n(Tf,{folder:Kt.value}):
n(Af,{}),I.value&&n("aside",{class:"panel side","aria-label":"Layers to drop on",children:[n("header",{children:n("h2",{children:"Drop on a layer"})}),n("div",{class:"scrolls",tabIndex:0,children:[Q.value?.
length===0&&n("p",{class:"padded dim",children:"No channels yet."}),Q.value?.map(e=>n(Of,{channel:e},e.name))]})]})]})}var Qu=v(()=>{"use strict";L();ln();Z();W();ee();B();X();Ht();$r();hi();zi();yi();
vi();Xr();y()});function ep(){return!ft.value||$e.value?.channels?null:n(D,{class:"primary",shortcut:"N",dialog:e=>n(J,{title:"New channel",schema:{properties:{name:{type:"string"},...ji().properties}},initial:{},submit:"\
Make channel",check:Ze,call:({name:t="",...o})=>h("put",$,{channel:t},o,Ie),fieldOf:({field:t},o)=>o===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=it(t)}),children:"New channel"})}function Rf({
channel:e,among:t}){let[o,r]=[xt(e),Object.values(e.outputs)],s=r.some(({status:a})=>a.state==="running")||e.status.viewers>0,i=h("get",`${$}/preview.jpg`,{channel:e.name,query:{height:t>6?180:360}});
return n("li",{children:n("a",{class:s?"card panel on-air":"card panel",href:it(e.name),children:[n("div",{class:"line",children:[n("h3",{class:"grow",children:n(w,{children:e.name})}),n("span",{class:"\
dim figure",children:sr(e)})]}),n("div",{class:"screen",children:[n(Qe,{path:i.path,label:"Program",rate:Math.min(15,Pf/t)}),n(Pr,{channel:e.name,bars:e.audio_channels??2})]}),n("div",{class:"line",children:[
n(w,{class:"grow",children:o?ze(e,o):"Nothing plays"}),o&&n(mn,{channel:e,layer:o})]}),n("div",{class:"badges",children:[n(br,{channel:e}),r.map(a=>n(qt,{output:a,named:!0})),r.length===0&&n("span",{class:"\
dim",children:"No outputs"})]})]})})}function tp({channels:e}){let t=e.length;return t===0?n(M,{title:"No channels yet",children:[ft.value?n("ol",{children:[n("li",{children:"Make a channel."}),n("li",
{children:"Upload a clip, and drag it onto a layer to cue it."}),n("li",{children:"Press Take to put it on air."}),n("li",{children:"Add an output to send it somewhere."})]}):n("p",{children:"An admin\
 can make one, or give your token access to one."}),n(ep,{}),n(Ki,{})]}):n("div",{class:"page",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:ae(t,"channel")}),n(ep,{})]}),n("\
ul",{class:t>6?"cards many":"cards",children:e.map(o=>n(Rf,{channel:o,among:t},o.name))}),n(Ki,{})]})}var Pf,np=v(()=>{"use strict";N();W();Se();ee();Bt();ve();gn();B();Wt();X();Gi();jt();Vi();y();Pf=
80});function op({path:e,onClose:t}){let o=(Q.value??[]).map(({name:r})=>r);return n(J,{title:`Cue ${e}`,hint:"It waits in the layer's preview until you take it.",schema:{properties:{channel:{enum:o,verbatim:!0},
layer:{type:"integer"}}},initial:{channel:o[0],layer:10},submit:"Cue",check:r=>r.channel?Mn(r):[{field:"channel",detail:"There is no channel yet."}],call:r=>h("put",`${T}/next`,r,{source:{type:"file",
folder:"recordings",path:e}}),onClose:t,onDone:({channel:r,layer:s})=>{Dr(r).value=s,location.hash=it(r)}})}var rp=v(()=>{"use strict";N();Z();Se();Bt();mi();y()});function Yi({path:e,...t}){let o=()=>Wn(e).then(r=>Object.assign(document.createElement("a"),{href:r,download:qe(e)}).click(),r=>z(V.from(r)));return n("button",{type:"button",class:t.class,onClick:()=>{
o()},children:"Download"})}function ip({path:e,onClose:t}){let o=ce(null),[r,s]=b();return he(()=>{let i=o.current;return Wn(e).then(a=>i.isConnected&&(i.src=a),a=>s(V.from(a).message)),()=>{i.removeAttribute(
"src"),i.load()}},[e]),n(Jt,{title:e,onClose:t,children:[n("div",{class:"body player",children:[n("video",{ref:o,controls:!0,autoplay:!0,hidden:!!(r&&o.current?.error),onError:()=>s(`This browser cann\
ot play the file. ${sp}`),onLoadedMetadata:({currentTarget:i})=>i.videoWidth===0&&s(`This browser finds no picture that it can show. ${sp}`)}),n(Y,{children:r})]}),n("footer",{children:[n(ot,{text:()=>Wn(
e),children:"Copy URL"}),n("span",{class:"grow"}),n(Yi,{path:e}),n("button",{type:"button",onClick:t,children:"Close"})]})]})}var sp,ap=v(()=>{"use strict";L();se();_i();Tt();ve();oe();B();X();y();sp=
"Download it, or copy its URL and open that in a player such as VLC."});async function Df(e,t,o){let r=await We(h("get","/v1/recordings",{query:{search:e,after:t,limit:Lf}}),{signal:o});return{files:await r.json(),hasMore:r.headers.has("Link")}}function Mf({state:e,url:t,
error:o}){return e==="recording"?null:n(P,{tone:o?"fault":e==="uploaded"?"good":"plain",title:o?`${t}: ${o}`:t,children:o?"Upload failing":e==="waiting"?"To upload":F(e)})}function lp(){let[e,t]=b(""),
[o,r]=b([]),[s,i]=b(0),[a,l]=b(),c=(Q.value??[]).flatMap(({name:d,outputs:g})=>Object.values(g).flatMap(_=>_.type==="file"&&_.status.state!=="disabled"?[{channel:d,output:_}]:[])),p=c.map(({output:d})=>d.
status.file),{value:u,refusal:m}=me(d=>Df(e.trim(),o.at(-1),d),[e,o,s,p.join(),Xe($f)]),f=u?.files.at(-1)?.path;return n("div",{class:"page recordings",children:[c.length>0&&n("section",{class:"panel",
"aria-label":"Being recorded",children:[n("header",{children:n("h2",{children:"Being recorded"})}),n("ul",{children:c.map(({channel:d,output:g})=>n("li",{class:"row",children:[n(qt,{output:g}),n(w,{children:g.
status.file??g.path}),n(w,{class:"grow faulty",children:g.status.error??""}),n("a",{href:it(d,"outputs"),children:n(w,{children:d})}),n("span",{class:"figure dim length",children:Dt(g.status.bytes_sent)}),
n(wi,{channel:d,output:g})]},`${d} ${g.name}`))})]}),n("section",{class:"panel","aria-label":"Recordings",children:[n("header",{children:[n("h2",{children:"Recordings"}),n("input",{class:"grow",type:"\
search","aria-label":"Search recordings",placeholder:"Search",onInput:({currentTarget:d})=>{t(d.value),r([])}}),(o.length>0||u?.hasMore)&&n("div",{class:"line","data-repeatable":!0,children:[n("button",
{type:"button",disabled:o.length===0,onClick:()=>r(o.slice(0,-1)),children:"Previous"}),n("span",{class:"dim figure",children:["Page ",o.length+1]}),n("button",{type:"button",disabled:!u?.hasMore||f===
o.at(-1),onClick:()=>r([...o,f]),children:"Next"})]})]}),n(Y,{children:m?.message}),u?.files.length===0&&(e.trim()||o.length>0?n(M,{title:o.length>0?"No more recordings":"No recording matches"}):n(M,{
title:"No recordings yet",children:n("p",{children:"An operator starts one with Record, in a channel's Outputs view."})})),n("ul",{children:u?.files.map(({path:d,modified:g,size_bytes:_,in_use:S,upload:E})=>n(
"li",{class:"row",children:[n(w,{class:"grow",children:d}),S&&n(P,{tone:"warning",children:p.includes(d)?"Being recorded":"In use"}),E&&n(Mf,{...E}),n("span",{class:"figure dim",title:"Last written",children:`${Ce(
g)} ${we(g)}`}),n("span",{class:"figure dim length",children:Dt(_)}),n("button",{type:"button",class:"quiet",onClick:()=>l(d),children:"Play"}),n(Yi,{path:d,class:"quiet"}),n(D,{class:"quiet",dialog:C=>n(
op,{path:d,onClose:C}),children:"Cue\u2026"}),n(rs,{route:"/v1/recordings/{path}",path:d,disabled:S,onDeleted:()=>i(C=>C+1)})]},d))})]}),a&&n(ip,{path:a,onClose:()=>l(void 0)})]})}var Lf,$f,cp=v(()=>{
"use strict";L();N();se();Z();Bt();ve();oe();B();X();jt();zi();Ci();rp();ap();y();Lf=100,$f=3e3});function Zi({text:e=""}){let t=s=>s.split("`").map((i,a)=>a%2?n("code",{children:i}):i),o=s=>el(s.trim(),Le("/"),Je.value!==null),r=(s,i)=>i%2?n("div",{class:"command",children:[n("pre",{children:o(s)}),
n(ot,{text:()=>o(s),children:"Copy"})]}):s.split(`

`).filter(a=>a.trim()).map(a=>n("p",{children:t(a)}));return n(k,{children:e.split(/```\w*/).map(r)})}function up(e){let{enum:t,type:o,items:r,oneOf:s,properties:i,nullable:a}=re(e),l=e.$ref??e.oneOf?.
find(({$ref:p})=>p)?.$ref,c=r?`list of ${up(r)}`:l&&(i||s)?xs(l):o??"any";return`${t?.map(xe).join(" | ")??c}${a?" | null":""}`}function Do({name:e,schema:t,note:o}){let{default:r,minimum:s,maximum:i,
description:a}=re(t),l=i===void 0?s!==void 0&&`from ${s}`:`${s===void 0?"up":s} to ${i}`,c=[up(t),o,l,r!=null&&`default ${xe(r)}`];return n("div",{class:"term",children:[n("code",{children:e}),n("div",
{children:[n("span",{class:"dim",children:c.filter(Boolean).join(" \xB7 ")}),n(Zi,{text:a}),n(pp,{schema:t})]})]})}function pp({schema:e}){let{properties:t,required:o,oneOf:r,items:s,additionalProperties:i}=re(
e),a=s??(typeof i=="object"&&!t?i:void 0);return a?n(pp,{schema:a}):!t&&!r?null:n(vt,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>n(Do,{name:xe(re(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,c])=>n(Do,{name:l,schema:c,note:o?.includes(l)?"required":void 0}))]})}function Nf({method:e,path:t,operation:o,found:r}){let[s,i]=b(!1),a=Object.entries(o.responses).filter(
([c])=>c!=="default"),l=[...o.requestBody?[["Body",o.requestBody]]:[],...a];return n("details",{class:"route",onToggle:({currentTarget:c})=>i(c.open),children:[n("summary",{children:[n("b",{class:`met\
hod ${e}`,children:e.toUpperCase()}),n("code",{children:t}),n("span",{class:"dim",children:o.summary}),r&&n("code",{class:"found",children:r.path})]}),s&&n("div",{class:"padded",children:[r&&n(Do,{name:r.
name,schema:r.schema}),n(Zi,{text:o.description}),o.parameters?.map(({name:c,schema:p,description:u,...m})=>n(Do,{name:c,schema:{...p,description:u},note:`in the ${m.in}`})),l.map(([c,{content:p={},description:u}])=>{
let[m,{schema:f={}}={}]=Object.entries(p)[0]??[];return n(Do,{name:c,schema:m?{...f,description:u}:{type:"no body",description:u},note:m})})]})]})}function dp(){let[e,t]=b(""),{info:o,paths:r}=Ot.value,
i=ue(()=>Object.entries(r).flatMap(([l,c])=>Object.entries(c).map(([p,u])=>({route:{method:p,path:l,operation:u},text:ut(`${p} ${l} ${u.summary}`),fields:Ga(u).map(m=>({field:m,text:ut(m.name)}))}))),
[r]).flatMap(({route:l,text:c,fields:p})=>{let u=$n(e).filter(d=>!c.includes(d));if(u.length===0)return[l];let m=p.filter(({text:d})=>u.every(g=>d.includes(g))),f=m.find(({text:d})=>d===u.join("_"))??
m[0];return f?[{...l,found:f.field}]:[]}),a=({operation:l})=>l.tags?.[0]??"other";return n("div",{class:"page narrow reference",children:[n("div",{class:"line",children:[n("h2",{class:"grow",children:[
"API of Lamina ",o.version]}),n("input",{type:"search","aria-label":"Search routes",placeholder:"Search routes and fields",onInput:({currentTarget:l})=>t(l.value)}),n("a",{href:"openapi.yaml",children:"\
openapi.yaml"})]}),n("div",{class:"dim",children:n(Zi,{text:o.description})}),i.length===0&&n(M,{title:"No route or field matches"}),[...new Set(i.map(a))].map(l=>n("section",{class:"panel",children:[
n("header",{children:n("h3",{children:F(l)})}),i.filter(c=>a(c)===l).map(c=>n(Nf,{...c},c.method+c.path))]},l))]})}var mp=v(()=>{"use strict";L();N();Ps();W();be();Xt();Ye();mo();Tt();B();X();y()});function fp({reason:e}){let[t,o]=b(e);async function r(s){let i=s.get("token").trim();if(!/^[ -~]+$/.test(i))return o("A token has only ASCII characters.");try{await H(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${i}`})),Qo(i,s.has("remember"))}catch(a){let l=V.from(a);o(l.status===401?"The server does not know this token.":l.message)}}return n("main",{class:"sign-in",children:n("form",{class:"panel",onSubmit:s=>{
s.preventDefault(),r(new FormData(s.currentTarget))},children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("label",{for:"token",children:"Token"}),n("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),n(Y,{children:t}),n("label",{class:"line",children:[n("input",{name:"remember",type:"checkbox"})," Stay signed in on t\
his computer"]}),n("button",{type:"submit",class:"primary",children:"Sign in"}),n("p",{class:"dim",children:["On the server, ",n("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}
var hp=v(()=>{"use strict";L();N();se();W();B();y()});function Ff({tokens:e,isFirst:t,onClose:o}){let r=(Q.value??[]).map(({name:l})=>l),s=Object.fromEntries(r.map(l=>[l,{type:"boolean",title:l}])),i={role:q("Role"),...r.length>0&&{channels:{title:"Only \
these channels",properties:s,required:r}}},a={field:"name",detail:"There is already a token of this name."};return n(J,{title:t?"First token":"New token",hint:t?"It is an admin's, and this tab is sign\
ed in with it. From then on every other browser, script and player needs a token or a signed URL.":"A viewer only watches. An operator also changes what is on air, and the media. An admin also makes a\
nd deletes channels and tokens. With no channel ticked, it has them all.",schema:{properties:{name:{type:"string"},...!t&&i}},initial:t?{name:"admin",role:"admin"}:{role:"operator"},submit:"Make token",
check:l=>e.some(({name:c})=>c===l.name)?[a]:Ze(l),call:({name:l="",role:c,channels:p={}})=>{let u=Object.keys(p).filter(m=>p[m]);return h("put",gp,{token:l},{role:c,channels:u.length>0?u:void 0},Ie)},
fieldOf:({field:l},c)=>c===412?"name":l,onReply:l=>{let c=l;t&&Ia(c.status.secret),Mo.value=[...Mo.value,c],Qi.value++},onClose:o})}function Bf({made:e}){let t=e.status.secret??"";return n("section",{
class:"panel padded secret","aria-label":`Secret of ${e.name}`,children:[n("p",{role:"status",children:[n("strong",{children:["Copy the secret of ",e.name," now."]})," The server does not keep it, so \
it cannot be shown again."]}),n("div",{class:"command",children:[n("pre",{children:t}),n(ot,{text:()=>t,children:"Copy"}),n("button",{type:"button",onClick:()=>Mo.value=Mo.value.filter(o=>o!==e),children:"\
Done"})]})]})}function yp(){let{value:e,refusal:t}=me(r=>H(h("get","/v1/tokens",{}),r),[Qi.value,Xe(If)]),o=!$e.value?.name;return n("div",{class:"page narrow",children:[Mo.value.map(r=>n(Bf,{made:r},
r.status.secret)),n("section",{class:"panel","aria-label":"Tokens",children:[n("header",{children:[n("h2",{class:"grow",children:"Tokens"}),e&&n(D,{class:"primary",dialog:r=>n(Ff,{tokens:e,isFirst:o&&
e.length===0,onClose:r}),children:"New token\u2026"})]}),n(Y,{children:t?.message}),e?.length===0&&n(M,{title:"No tokens yet",children:n("p",{children:o?"Whoever can reach this server is an admin. Onc\
e there is a token, everyone needs one.":"You are signed in with a token from the server's settings. Those are not listed here."})}),e&&e.length>0&&n(wt,{class:"tokens",headings:["Name","Role","Channe\
ls","Made"],children:e.map(({name:r,role:s,channels:i,status:a})=>n("tr",{children:[n("th",{scope:"row",children:n("div",{class:"line",children:[n(w,{children:r}),r===$e.value?.name&&n(P,{tone:"plain",
children:"Yours"})]})}),n("td",{children:F(s)}),n("td",{children:n(w,{children:i?.join(", ")??"All"})}),n("td",{class:"figure dim",children:Ce(a.created)}),n("td",{children:n(O,{class:"quiet danger",label:`\
Delete ${r}`,call:h("delete",gp,{token:r}),confirm:!0,onReply:l=>l?z(l):Qi.value++,children:"Delete"})})]},r))})]})]})}var gp,If,Mo,Qi,vp=v(()=>{"use strict";Be();N();se();Z();W();be();Se();fe();Tt();
ve();oe();B();qn();X();y();gp="/v1/tokens/{token}",If=5e3,Mo=U([]),Qi=U(0)});function _p(e,t,o){let r=Object.fromEntries(t.map(s=>[s,{type:"boolean",title:o(s)}]));return{title:e,properties:r,required:t}}function Xf(){return Object.keys(re(q("ChannelEvent")).discriminator.mapping).
filter(e=>e!=="meters")}function kp({all:e,webhook:t,onClose:o}){let r=[...new Set([...(Q.value??[]).map(({name:i})=>i),...t?.channels??[]])],s={field:"name",detail:"There is already a webhook of this\
 name."};return n(J,{title:t?`Webhook ${t.name}`:"New webhook",hint:"Each chosen event is posted to the URL as JSON, and signed if there is a secret. With no channel ticked, it has them all.",schema:{
properties:{...!t&&{name:{type:"string"}},url:{type:"string"},secret:{type:"string",format:"password"},events:_p("Events",Xf(),F),...r.length>0&&{channels:_p("Only these channels",r,String)}}},initial:{
...t,events:Sp(t?.events??["alarms_changed"]),channels:Sp(t?.channels??[])},submit:t?"Save":"Make webhook",check:i=>!t&&e.some(({name:a})=>a===i.name)?[s]:Ze(i),call:({name:i="",url:a="",secret:l,events:c,
channels:p})=>{let u=bp(p),m={url:a,secret:l,events:bp(c),channels:u.length>0?u:void 0};return h("put",wp,{webhook:i},m,t?void 0:Ie)},fieldOf:({field:i},a)=>a===412?"name":i,onClose:o,onDone:()=>ea.value++})}
function Uf({all:e,webhook:t}){let{name:o,url:r,events:s,channels:i,status:a}=t;return n("tr",{children:[n("th",{scope:"row",children:n(w,{children:o})}),n("td",{children:[n(w,{children:r}),a.last_error&&
n("p",{class:"faulty small",children:["Last fault: ",a.last_error]})]}),n("td",{children:[n(w,{children:s.map(F).join(", ")}),n(w,{class:"dim small",children:i?.join(", ")??"All channels"})]}),Cp.map(
l=>n("td",{class:"figure",children:a[l].toLocaleString("en")})),n("td",{children:n("div",{class:"line",children:[n(D,{class:"quiet",label:`Edit ${o}`,dialog:l=>n(kp,{all:e,webhook:t,onClose:l}),children:"\
Edit\u2026"}),n(O,{class:"quiet danger",label:`Delete ${o}`,call:h("delete",wp,{webhook:o}),confirm:!0,onReply:l=>l?z(l):ea.value++,children:"Delete"})]})})]})}function Ep(){let{value:e,refusal:t}=me(
o=>H(h("get","/v1/webhooks",{}),o),[ea.value,Xe(Jf)]);return n("div",{class:"page",children:n("section",{class:"panel","aria-label":"Webhooks",children:[n("header",{children:[n("h2",{class:"grow",children:"\
Webhooks"}),e&&n(D,{class:"primary",dialog:o=>n(kp,{all:e,onClose:o}),children:"New webhook\u2026"})]}),n(Y,{children:t?.message}),e?.length===0&&n(M,{title:"No webhooks yet",children:n("p",{children:"\
A webhook tells another system of events, such as a pager of each alarm."})}),e&&e.length>0&&n(wt,{class:"webhooks",headings:["Name","URL","Events",...Cp.map(F)],children:e.map(o=>n(Uf,{all:e,webhook:o},
o.name))})]})})}var wp,Jf,Cp,ea,bp,Sp,Op=v(()=>{"use strict";Be();N();se();Z();be();Se();fe();ve();oe();B();qn();X();y();wp="/v1/webhooks/{webhook}",Jf=2e3,Cp=["delivered","queued","failed","dropped"],
ea=U(0),bp=e=>Object.keys(e).filter(t=>e[t]),Sp=e=>Object.fromEntries(e.map(t=>[t,!0]))});function Wf(){let e=rr.value&&Date.now();return n("span",{class:"clock",children:[we(e)," ",n("small",{children:Hf.formatToParts(e).at(-1)?.value})]})}function qf(){let e=$e.value!==null&&!$e.value.channels;
return[["media","Media"],e&&["recordings","Recordings"],e&&ft.value&&["tokens","Tokens"],e&&ft.value&&["webhooks","Webhooks"],["api","API"],["guide","Guide"]].filter(o=>o!==!1)}function jf(){let[e]=Ft.
value;return n("header",{class:"bar",children:[n("h1",{children:[n("img",{src:"console/icon.svg",alt:""})," Lamina"]}),n("nav",{"aria-label":"Server",children:[n(po,{href:"#/",isCurrent:!e,shortcut:"0",
children:"Overview"}),qf().map(([t,o])=>n(po,{href:`#/${t}`,isCurrent:e===t,children:o},t))]}),n("span",{class:"grow"}),n(al,{}),Je.value&&n(k,{children:[n(w,{class:"dim",children:[$e.value?.name,$e.value?.
role].filter(Boolean).join(" \xB7 ")}),n("button",{type:"button",class:"quiet",onClick:()=>Qo(null),children:"Sign out"})]}),n(Wf,{})]})}function Gf(){let e=Rs.value;return n("footer",{class:ct.value?
"status refused":"status",children:[n("span",{class:"grow",role:"alert",children:ct.value}),ct.value&&n("button",{type:"button",class:"quiet",onClick:()=>ct.value=null,children:"Dismiss"}),e&&n(k,{children:[
n("code",{class:"clipped dim",children:[e.method," ",e.path]}),n(An,{call:()=>e})]})]})}function Kf(){let[e,t,o]=Ft.value,[r]=Ca();return r?n(M,{title:"This view could not be shown",children:"What is \
on air is not affected. Reload the page."}):!Q.value||!Ot.value?n(M,{title:"Connecting\u2026"}):e==="channels"&&t?n(Wu,{name:t,view:o},t):e==="as-run"&&t?n(zu,{name:t}):e==="media"?n(Zu,{}):e==="recor\
dings"?n(lp,{}):e==="tokens"?n(yp,{}):e==="webhooks"?n(Ep,{}):e==="api"?n(dp,{}):n(tp,{channels:Q.value})}function xp(){if(rn.value!==null)return n(fp,{reason:rn.value});let e=de.value;return n("div",
{class:"app",children:[n(jf,{}),n("main",{children:[e&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"No connection to the server"})," since ",we(e),". What you see is from before th\
en. Trying again\u2026"]}),!e&&Q.value?.some(({status:t})=>t.alarms.includes("not_stored"))&&n("p",{class:"lost",role:"alert",children:[n("strong",{children:"The server cannot write to its disk."})," \
Changes go on air, but a restart would lose them. They are stored as soon as there is room."]}),Ft.value[0]==="guide"?n(Gu,{}):n(ol,{children:n(Kf,{},Ft.value.slice(0,2).join("/"))}),n(_c,{})]}),n(Gf,
{}),n(nl,{})]})}var Hf,Tp=v(()=>{"use strict";L();Z();W();be();ee();Bt();fe();Tt();rl();oe();B();$s();Gi();Ku();Vi();Qu();Xr();np();cp();mp();hp();vp();Op();X();y();Hf=new Intl.DateTimeFormat("en",{timeZoneName:"\
short"})});function Ap(e){e.preventDefault(),e.stopPropagation()}function Vf({target:e}){return e.closest("[data-repeatable]")!==null}function Pp(){addEventListener("click",e=>e.detail>1&&!Vf(e)&&Ap(e),!0),addEventListener(
"keydown",e=>e.repeat&&e.key==="Enter"&&!(e.target instanceof HTMLTextAreaElement)&&Ap(e),!0);for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault())}
var Rp=v(()=>{"use strict"});var zf={};var Lp=v(()=>{"use strict";Zt();Z();be();Tp();Rp();y();qa();ja();Pp();ma(n(xp,{}),document.body)});is();"document"in globalThis?Promise.resolve().then(()=>(Lp(),zf)):addEventListener("connect",e=>No(e.ports[0]));
